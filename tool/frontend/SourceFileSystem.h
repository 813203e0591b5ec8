// Provides the file system that Clang reads from: the disk, overlaid with
// unsaved text and the built-in headers.
#pragma once

#include "tool/support/FileSystem.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <cstdint>
#include <optional>
#include <string>

namespace cutidy {

/// Repairs files as they are read, without moving any other token. It joins
/// spaced launch chevrons, and appends to a toolkit's headers the declarations
/// that newer toolkits have removed (see recovery/RemovedNames.h).
class SourceFileSystem : public llvm::vfs::ProxyFileSystem {
public:
  /// \p Unsaved is keyed by real path, and may hold files that do not exist.
  explicit SourceFileSystem(llvm::StringRef WorkingDirectory,
                            const Overlay &Unsaved = {});

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;

  /// Returns the xxh3 hash of a file's text before any repair, or std::nullopt
  /// if the file has not been opened.
  std::optional<uint64_t> hashOf(llvm::StringRef RealPath) const;
  /// Returns the error for the first file that exists but could not be read, or
  /// "" if there was none.
  const std::string &readError() const { return ReadError; }

private:
  struct Source {
    llvm::vfs::Status Status;
    /// This is shared with the open files, which can outlive this object.
    std::shared_ptr<llvm::MemoryBuffer> Text;
    uint64_t Hash = 0;
  };

  llvm::ErrorOr<Source> load(const std::string &Path);
  std::error_code recordReadError(llvm::StringRef Path,
                                  const llvm::Twine &Reason);

  llvm::StringMap<Source> Sources;
  std::string ReadError;
};

} // namespace cutidy
