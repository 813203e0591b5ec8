// Finds out how the sources in the work tree differ from those of an earlier
// commit.
#pragma once

#include "tool/baseline/Repository.h"
#include "tool/support/FileSystem.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"
#include <set>
#include <string>
#include <vector>

namespace cutidy {

/// A renamed file counts as one removed and one added. Files that git ignores,
/// those of submodules and those outside a sparse checkout count as unchanged.
struct Changes {
  /// Turns the work tree into the earlier one.
  Overlay Before;
  std::set<std::string> Removed;
  llvm::StringSet<> Added;
  /// Maps an added file to the removed one of the same name that it is taken to
  /// have been.
  llvm::StringMap<std::string> Moved;
  /// The changed files whose earlier text is known only as a filter stored it.
  std::vector<std::string> Filtered;
};

/// Compares the files that have the extension of a source or header, and those
/// in \p FilesRead. \p Root is the project's.
llvm::Expected<Changes> changesSince(const Repository &Git,
                                     llvm::StringRef Commit,
                                     llvm::StringRef Root,
                                     const llvm::StringSet<> &FilesRead);

} // namespace cutidy
