#include "tool/support/FileSystem.h"
#include "tool/support/Files.h"
#include "tool/support/OwnLinks.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cutidy {
namespace {

/// Finds a file in memory even if the path to it goes through a symbolic link
/// on disk, which LLVM's in-memory file system cannot follow.
class LinkAwareFileSystem : public vfs::ProxyFileSystem {
public:
  LinkAwareFileSystem(FileSystemPtr Layers, const Overlay &InMemory)
      : ProxyFileSystem(std::move(Layers)) {
    for (StringRef Path : InMemory.keys())
      for (; !Path.empty() && !sys::fs::exists(Path);
           Path = sys::path::parent_path(Path))
        NewNames.insert(sys::path::filename(Path));
  }

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    auto Status = getUnderlyingFS().status(Path);
    if (Status)
      return Status;
    SmallString<256> Absolute;
    Path.toVector(Absolute);
    if (!NewNames.contains(sys::path::filename(Absolute)) ||
        makeAbsolute(Absolute))
      return Status;
    Status = getUnderlyingFS().status(realPath(Absolute));
    return Status ? vfs::Status::copyWithNewName(*Status, Path) : Status;
  }

  bool exists(const Twine &Path) override { return bool(status(Path)); }

  std::error_code getRealPath(const Twine &Path,
                              SmallVectorImpl<char> &Output) override {
    SmallString<256> Absolute;
    Path.toVector(Absolute);
    if (std::error_code Failure = makeAbsolute(Absolute))
      return Failure;
    std::string Real = resolve(Absolute);
    Output.assign(Real.begin(), Real.end());
    return {};
  }

private:
  /// Resolving a path takes a system call for each folder in it, so the folders
  /// are remembered.
  std::string resolve(StringRef Path) {
    StringRef Folder = sys::path::parent_path(Path);
    if (Folder.empty() || sys::fs::is_symlink_file(Path))
      return realPath(Path);
    auto [Real, IsNew] = RealFolders.try_emplace(Folder);
    if (IsNew)
      Real->second = realPath(Folder);
    return absolutePath(sys::path::filename(Path), Real->second);
  }

  StringMap<std::string> RealFolders;
  /// The names of the in-memory files, and of their folders, that are not on
  /// disk. Most failed lookups are for other names, and need not resolve links.
  StringSet<> NewNames;
};

} // namespace

FileSystemPtr makeFileSystem(const Overlay &InMemory,
                             StringRef WorkingDirectory,
                             FileSystemPtr Builtins) {
  auto Memory = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  for (const auto &File : InMemory)
    Memory->addFile(File.first(), 0,
                    MemoryBuffer::getMemBufferCopy(File.second));
  auto Layers = makeIntrusiveRefCnt<vfs::OverlayFileSystem>(
      vfs::createPhysicalFileSystem());
  Layers->pushOverlay(std::move(Builtins));
  Layers->pushOverlay(Memory);
  // The build folder may have been deleted. That does no harm, as a command's
  // paths are absolute.
  if (Layers->setCurrentWorkingDirectory(WorkingDirectory))
    cantFail(errorCodeToError(Layers->setCurrentWorkingDirectory("/")));
  if (!InMemory.Hidden.empty() || !InMemory.Links.empty())
    return withOwnLinks(Layers, InMemory);
  return makeIntrusiveRefCnt<LinkAwareFileSystem>(Layers, InMemory);
}

std::string realPathIn(vfs::FileSystem &Files, const Twine &Path) {
  SmallString<256> Real;
  return Files.getRealPath(Path, Real) ? Path.str() : std::string(Real);
}

} // namespace cutidy
