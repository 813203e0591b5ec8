#pragma once

#include "tool/support/FileSystem.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <cstdint>
#include <optional>
#include <string>

namespace cutidy {

/// The files as the parser sees them: the disk, unsaved text in place of it,
/// and the compatibility headers. Spaced chevrons are joined, and the toolkit's
/// headers are followed by what was removed from them; no offset changes.
class SourceFileSystem : public llvm::vfs::ProxyFileSystem {
public:
  /// \p Unsaved is keyed by real path, and may hold files that do not exist.
  explicit SourceFileSystem(llvm::StringRef WorkingDirectory,
                            const Overlay &Unsaved = {});

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;

  /// xxh3 of a file that was opened, before any repair.
  std::optional<uint64_t> hashOf(llvm::StringRef RealPath) const;
  /// Why the first file that exists could not be read; else empty.
  const std::string &refusal() const { return Refusal; }

private:
  struct Source {
    llvm::vfs::Status Status;
    /// Shared with the open files, which can outlive this object.
    std::shared_ptr<llvm::MemoryBuffer> Text;
    uint64_t Hash = 0;
  };

  std::string realPathOf(const llvm::Twine &Path);
  llvm::ErrorOr<Source> load(const std::string &Path);
  std::error_code refuse(llvm::StringRef Path, const llvm::Twine &Why);

  llvm::StringMap<Source> Sources;

  std::string Refusal;
};

} // namespace cutidy
