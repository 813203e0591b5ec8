// Lists the folders in which a command looks for headers.
#pragma once

#include "tool/scan/Flag.h"
#include "llvm/ADT/ArrayRef.h"
#include <string>
#include <vector>

namespace cutidy {

/// The environment variables through which compilers get more include folders.
inline constexpr llvm::StringLiteral IncludePathVariables[] = {
    "CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"};

/// The lists are in the order of the search. The machine's own folders, such as
/// /usr/include, come between Toolkit and After.
struct SearchPath {
  SearchPath(llvm::ArrayRef<Flag> Flags,
             llvm::ArrayRef<std::string> ToolkitFolders);

  /// These are searched only for includes in quotes.
  std::vector<std::string> Quoted;
  /// The folders of -I, then of -isystem, then of the environment.
  std::vector<std::string> Angled;
  std::vector<std::string> Frameworks;
  std::vector<std::string> Toolkit;
  std::vector<std::string> After;
};

/// Returns isToolkitIncludeFolder(Folder), and caches it.
bool isToolkitFolder(llvm::StringRef Folder);

} // namespace cutidy
