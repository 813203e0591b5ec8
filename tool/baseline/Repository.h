// Reads a git repository without running anything that its configuration names.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cutidy {

/// Paths are absolute. An error is one line that says what to do.
class Repository {
public:
  /// The repository that holds \p Folder.
  static llvm::Expected<Repository> open(llvm::StringRef Folder);

  /// The commit at which HEAD parted from \p Revision. Empty if that is HEAD
  /// itself and nothing has been committed yet.
  llvm::Expected<std::string> mergeBase(llvm::StringRef Revision) const;
  /// The blob of each regular file in \p Commit.
  llvm::Expected<llvm::StringMap<std::string>>
  filesAt(llvm::StringRef Commit) const;
  /// The files that are tracked, staged, or untracked and not ignored.
  llvm::Expected<std::vector<std::string>> filesNow() const;
  /// The contents of \p Blobs, in their order.
  llvm::Expected<std::vector<std::string>>
  read(llvm::ArrayRef<std::string> Blobs) const;

private:
  explicit Repository(llvm::StringRef Top) : Top(Top) {}

  /// Empty if the command fails.
  std::string answer(llvm::ArrayRef<llvm::StringRef> Arguments) const;
  std::string absolute(llvm::StringRef Name) const;

  std::string Top;
};

/// The path and the blob of each regular file in the output of `ls-tree -z`.
std::vector<std::pair<llvm::StringRef, llvm::StringRef>>
parseTree(llvm::StringRef Listing);

/// The texts in the output of `cat-file --batch`, up to one that is missing.
std::vector<std::string> parseBatch(llvm::StringRef Output);

/// Whether git would give \p Text the name \p Blob.
bool isBlobOf(llvm::StringRef Blob, llvm::StringRef Text);

} // namespace cutidy
