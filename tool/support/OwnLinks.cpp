#include "tool/support/OwnLinks.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"
#include <filesystem>

using namespace llvm;

namespace cutidy {
namespace {

class OwnLinksFileSystem : public vfs::ProxyFileSystem {
public:
  OwnLinksFileSystem(FileSystemPtr Files, const Overlay &Changes)
      : ProxyFileSystem(std::move(Files)), Hidden(Changes.Hidden),
        Links(Changes.Links) {}

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    ErrorOr<std::string> Real = resolve(Path);
    if (!Real)
      return Real.getError();
    ErrorOr<vfs::Status> Status = getUnderlyingFS().status(*Real);
    return Status ? vfs::Status::copyWithNewName(*Status, Path) : Status;
  }

  bool exists(const Twine &Path) override { return bool(status(Path)); }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    ErrorOr<std::string> Real = resolve(Path);
    if (!Real)
      return Real.getError();
    return getUnderlyingFS().openFileForRead(*Real);
  }

  std::error_code getRealPath(const Twine &Path,
                              SmallVectorImpl<char> &Output) override {
    ErrorOr<std::string> Real = resolve(Path);
    if (!Real)
      return Real.getError();
    Output.assign(Real->begin(), Real->end());
    return {};
  }

private:
  ErrorOr<std::string> resolve(const Twine &Path) {
    SmallString<256> Absolute;
    Path.toVector(Absolute);
    if (std::error_code Failure = makeAbsolute(Absolute))
      return Failure;
    StringRef Parent = sys::path::parent_path(Absolute);
    if (Parent.empty())
      return std::string("/");
    // The entry holds this error while it is worked out, which ends a cycle.
    auto [Entry, IsNew] = Resolved.try_emplace(
        Absolute, std::errc::too_many_symbolic_link_levels);
    if (!IsNew)
      return Entry->second;
    ErrorOr<std::string> Real = resolve(Parent);
    if (Real)
      Real = resolveIn(*Real, sys::path::filename(Absolute));
    return Resolved.find(Absolute)->second = Real;
  }

  ErrorOr<std::string> resolveIn(StringRef RealFolder, StringRef Name) {
    SmallString<256> Path(RealFolder);
    sys::path::append(Path, Name);
    sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
    if (Hidden.contains(Path))
      return std::errc::no_such_file_or_directory;
    SmallString<256> Target(targetOf(Path));
    if (Target.empty())
      return std::string(Path);
    sys::path::make_absolute(RealFolder, Target);
    return resolve(Target);
  }

  /// Returns "" for anything but a link.
  std::string targetOf(StringRef Path) const {
    if (Links.contains(Path))
      return Links.lookup(Path);
    std::error_code NoLink;
    return std::filesystem::read_symlink(Path.str(), NoLink);
  }

  StringSet<> Hidden;
  StringMap<std::string> Links;
  StringMap<ErrorOr<std::string>> Resolved;
};

} // namespace

FileSystemPtr withOwnLinks(FileSystemPtr Files, const Overlay &Changes) {
  return makeIntrusiveRefCnt<OwnLinksFileSystem>(std::move(Files), Changes);
}

} // namespace cutidy
