// Records which files a parse read or looked for, so that its cached result can
// be validated later. Parse through a DependencyRecorder, and give its
// dependencies to a DependencyChecker before reusing the result.
#pragma once

#include "tool/frontend/SourceFileSystem.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <map>
#include <set>
#include <string>
#include <vector>

namespace cutidy {

struct FileDependencies {
  struct File {
    /// The path that Clang opened, and the same with symbolic links resolved.
    std::string Path;
    std::string RealPath;
    uint64_t Hash = 0;
  };
  std::vector<File> Read;
  /// Paths that were looked for and did not exist. A new file at one of them
  /// could shadow a header.
  std::vector<std::string> Absent;
  /// Files that were found but not read.
  std::vector<std::string> Present;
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
  /// Maps each path that was opened to its real path.
  std::map<std::string, std::string> Read;
  std::set<std::string> Absent, Present;
};

/// Caches the state of each path, since many units depend on the same files.
class DependencyChecker {
public:
  explicit DependencyChecker(FileSystemPtr Files) : Files(std::move(Files)) {}

  bool isUpToDate(const FileDependencies &Dependencies);
  /// Returns 0 if the file cannot be read.
  uint64_t hashOf(llvm::StringRef RealPath);

private:
  bool exists(llvm::StringRef Path);
  const FileDependencies::File &stateOf(llvm::StringRef Path);

  FileSystemPtr Files;
  llvm::StringMap<bool> ExistsCache;
  llvm::StringMap<FileDependencies::File> States;
};

} // namespace cutidy
