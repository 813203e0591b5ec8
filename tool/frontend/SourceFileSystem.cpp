#include "tool/frontend/SourceFileSystem.h"

#include "tool/frontend/BuiltinHeaders.h"
#include "tool/scan/Chevrons.h"
#include "tool/scan/SearchPath.h"
#include "tool/support/Files.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cutidy {
namespace {

class SharedBuffer : public MemoryBuffer {
public:
  SharedBuffer(std::shared_ptr<MemoryBuffer> Text, std::string Name)
      : Text(std::move(Text)), Name(std::move(Name)) {
    init(this->Text->getBufferStart(), this->Text->getBufferEnd(), true);
  }
  StringRef getBufferIdentifier() const override { return Name; }
  BufferKind getBufferKind() const override { return MemoryBuffer_Malloc; }

private:
  std::shared_ptr<MemoryBuffer> Text;
  std::string Name;
};

class OpenFile : public vfs::File {
public:
  OpenFile(vfs::Status Status, std::shared_ptr<MemoryBuffer> Text,
           std::string RealPath)
      : Status(std::move(Status)), Text(std::move(Text)),
        RealPath(std::move(RealPath)) {}

  ErrorOr<vfs::Status> status() override { return Status; }
  ErrorOr<std::string> getName() override { return RealPath; }
  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name, int64_t,
                                                   bool, bool) override {
    return std::make_unique<SharedBuffer>(Text, Name.str());
  }
  std::error_code close() override { return {}; }

private:
  vfs::Status Status;
  std::shared_ptr<MemoryBuffer> Text;
  std::string RealPath;
};

std::unique_ptr<MemoryBuffer> repaired(std::unique_ptr<MemoryBuffer> Original,
                                       StringRef Path) {
  auto Removed =
      builtinHeaders().find(("removed/" + sys::path::filename(Path)).str());
  bool HasAddition = Removed != builtinHeaders().end() &&
                     isToolkitFolder(sys::path::parent_path(Path));
  if (!HasAddition && !mayHoldLaunch(Original->getBuffer()))
    return Original;
  std::string Text = Original->getBuffer().str();
  if (HasAddition)
    Text += "\n" + Removed->second;
  else
    joinSpacedChevrons(Text);
  return MemoryBuffer::getMemBufferCopy(Text);
}

} // namespace

SourceFileSystem::SourceFileSystem(StringRef WorkingDirectory,
                                   const Overlay &Unsaved)
    : ProxyFileSystem(fileSystemWithBuiltins(Unsaved, WorkingDirectory)) {}

std::error_code SourceFileSystem::recordReadError(StringRef Path,
                                                  const Twine &Reason) {
  if (ReadError.empty())
    ReadError = ("cannot read '" + Path + "': " + Reason).str();
  return std::make_error_code(std::errc::io_error);
}

ErrorOr<SourceFileSystem::Source>
SourceFileSystem::load(const std::string &Path) {
  auto Status = getUnderlyingFS().status(Path);
  if (!Status)
    return Status.getError();
  if (Status->isDirectory())
    return std::make_error_code(std::errc::is_a_directory);
  auto Buffer =
      readBytes(getUnderlyingFS(), Path, MaxSourceSize, /*MayMap=*/true);
  if (!Buffer)
    return recordReadError(Path, toString(Buffer.takeError()));
  StringRef Bytes = (*Buffer)->getBuffer();
  if (isWideText(Bytes))
    return recordReadError(Path, WideTextAdvice);

  uint64_t Hash = xxh3_64bits(Bytes);
  std::shared_ptr<MemoryBuffer> Text = repaired(std::move(*Buffer), Path);
  return Source{vfs::Status::copyWithNewSize(*Status, Text->getBufferSize()),
                Text, Hash};
}

ErrorOr<std::unique_ptr<vfs::File>>
SourceFileSystem::openFileForRead(const Twine &Path) {
  // Most calls are a header search's misses, which need no real path.
  if (!getUnderlyingFS().exists(Path))
    return std::make_error_code(std::errc::no_such_file_or_directory);
  std::string Real = realPathIn(*this, Path);
  auto Cached = Sources.find(Real);
  if (Cached == Sources.end()) {
    auto Loaded = load(Real);
    if (!Loaded)
      return Loaded.getError();
    Cached = Sources.try_emplace(Real, std::move(*Loaded)).first;
  }
  return std::make_unique<OpenFile>(
      vfs::Status::copyWithNewName(Cached->second.Status, Path),
      Cached->second.Text, Real);
}

ErrorOr<vfs::Status> SourceFileSystem::status(const Twine &Path) {
  auto Status = getUnderlyingFS().status(Path);
  if (!Status || !Status->isRegularFile() ||
      sys::path::extension(Status->getName()).empty())
    return Status;
  // Clang requires a file to keep the size and identity that it first saw, so
  // these must match what openFileForRead() gives.
  std::string Real = realPathIn(*this, Path);
  if (builtinHeaders().contains(("removed/" + sys::path::filename(Real)).str()))
    if (auto File = openFileForRead(Path))
      return (*File)->status();
  Status = getUnderlyingFS().status(Real);
  return Status ? vfs::Status::copyWithNewName(*Status, Path) : Status;
}

std::optional<uint64_t> SourceFileSystem::hashOf(StringRef RealPath) const {
  auto Cached = Sources.find(RealPath);
  if (Cached == Sources.end())
    return std::nullopt;
  return Cached->second.Hash;
}

} // namespace cutidy
