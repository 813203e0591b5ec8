// Bytes by key, in a folder that several runs and machines may share.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/MemoryBuffer.h"
#include <memory>
#include <optional>
#include <string>

namespace cutidy {

/// Bytes in a mapping of their own, which costs a fork nothing.
struct Blob {
  std::shared_ptr<llvm::MemoryBuffer> Mapping;
  llvm::StringRef Bytes;

  /// In a file that has no name, and so can't be left behind.
  static Blob copyOf(llvm::StringRef Bytes);
};

/// An entry is one file, which appears whole or not at all and has a checksum.
/// Another build of cutidy or Clang has other keys. Nothing here fails a run.
class CacheStore {
public:
  /// \p Environment describes whatever else, besides the build, every entry
  /// depends on.
  CacheStore(std::string Folder, unsigned MaxMegabytes,
             llvm::StringRef Environment);

  /// The user's cache folder; empty if there is no home.
  static std::string usualFolder();

  std::optional<Blob> get(llvm::StringRef Key) const;
  void put(llvm::StringRef Key, llvm::StringRef Bytes);
  /// Removes the entries used longest ago, if anything was put since last time.
  void trim();

  /// Why an entry could not be put; else empty.
  const std::string &problem() const { return Problem; }

private:
  std::string nameOf(llvm::StringRef Key) const;

  std::string Folder;
  unsigned MaxMegabytes;
  std::string Build;
  bool HasGrown = false;
  std::string Problem;
};

} // namespace cutidy
