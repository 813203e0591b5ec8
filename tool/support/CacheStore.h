// A key-value store on disk, for results and precompiled headers. Several runs
// and machines may share its folder.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/MemoryBuffer.h"
#include <memory>
#include <optional>
#include <string>

namespace cutidy {

/// Holds bytes in a memory-mapped file. Unlike heap memory, that does not slow
/// down a fork.
struct Blob {
  std::shared_ptr<llvm::MemoryBuffer> Mapping;
  llvm::StringRef Bytes;

  /// Copies \p Bytes to an anonymous file, which cannot be left behind on disk.
  static Blob copyOf(llvm::StringRef Bytes);
};

/// Each entry is one file, which is written atomically and has a checksum.
/// Different builds of cutidy or Clang never share entries. A cache that cannot
/// be read or written does not make a run fail.
class CacheStore {
public:
  /// \p Environment describes whatever else, besides the build, every entry
  /// depends on.
  CacheStore(std::string Folder, unsigned MaxMegabytes,
             llvm::StringRef Environment);

  /// Returns cutidy's folder in the user's cache folder, or "" if the user has
  /// no home.
  static std::string defaultFolder();

  /// Returns std::nullopt if the entry is missing or damaged.
  std::optional<Blob> get(llvm::StringRef Key) const;
  void put(llvm::StringRef Key, llvm::StringRef Bytes);
  /// Removes expired entries, and the least recently used ones beyond the size
  /// limit. Does nothing unless an entry was added since the last call.
  void trim();

  /// Returns why an entry could not be written, or "" if all were.
  const std::string &problem() const { return Problem; }

private:
  std::string fileNameFor(llvm::StringRef Key) const;

  std::string Folder;
  unsigned MaxMegabytes;
  /// Describes the build and the environment, and is hashed with every key.
  std::string KeyPrefix;
  bool HasGrown = false;
  std::string Problem;
};

} // namespace cutidy
