// What a parse learnt from the file system, and whether that still holds.
#pragma once

#include "tool/frontend/SourceFileSystem.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace cutidy {

struct FileDependencies {
  struct File {
    /// As it was asked for, and where its links led.
    std::string Path;
    std::string RealPath;
    uint64_t Hash = 0;
  };
  std::vector<File> Read;
  /// Where a header that shadows another would appear.
  std::vector<std::string> Absent;
  /// Files that were only looked for.
  std::vector<std::string> Present;

  void add(const FileDependencies &Other);
};

class DependencyRecorder : public llvm::vfs::ProxyFileSystem {
public:
  explicit DependencyRecorder(
      const llvm::IntrusiveRefCntPtr<SourceFileSystem> &Files)
      : ProxyFileSystem(Files), Files(*Files) {}

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  bool exists(const llvm::Twine &Path) override { return bool(status(Path)); }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;

  FileDependencies dependencies() const;

private:
  std::string absolute(const llvm::Twine &Path) const;

  SourceFileSystem &Files;
  /// The real path, by the path asked for.
  std::map<std::string, std::string> Read;
  std::set<std::string> Absent, Present;
};

/// Looks at each path once, however many footprints have it.
class DependencyChecker {
public:
  explicit DependencyChecker(FileSystemPtr Files) : Files(std::move(Files)) {}

  bool isUpToDate(const FileDependencies &Dependencies);
  /// 0 if the file can't be read.
  uint64_t hashOf(llvm::StringRef RealPath);

private:
  bool exists(llvm::StringRef Path);
  const FileDependencies::File &stateOf(llvm::StringRef Path);

  FileSystemPtr Files;
  llvm::StringMap<bool> Existence;
  llvm::StringMap<FileDependencies::File> States;
};

} // namespace cutidy
