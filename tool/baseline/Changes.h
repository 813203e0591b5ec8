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

namespace cutidy {

/// A renamed file counts as one removed and one added. Files that git ignores,
/// and those of submodules, count as unchanged.
struct Changes {
  /// The earlier text of each changed or removed file.
  Overlay Before;
  std::set<std::string> Removed;
  llvm::StringSet<> Added;
};

/// Compares the files that have the extension of a source or header, and those
/// in \p FilesRead.
llvm::Expected<Changes> changesSince(const Repository &Git,
                                     llvm::StringRef Commit,
                                     const llvm::StringSet<> &FilesRead);

} // namespace cutidy
