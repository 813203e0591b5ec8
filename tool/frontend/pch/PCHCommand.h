// A unit's command, split into what is the project's own and what can change a
// library's headers.
#pragma once

#include "tool/project/TranslationUnit.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cutidy {

struct CommandParts {
  explicit CommandParts(const TranslationUnit &Input);

  /// Units for which this is the same can share a precompiled header. It lacks
  /// the file, and all that is called own below.
  std::vector<std::string> Shared;
  bool IsCuda = false;
  /// Own folders, in the order of the search: -iquote; -I and -isystem.
  std::vector<std::string> QuoteFolders, Folders;
  std::vector<std::string> ToolkitFolders;
  /// Own folders that are searched after the system's.
  std::vector<std::string> LateFolders;
  /// Own files of -include and -imacros.
  std::vector<std::string> Forced;
  /// The names of all macros of -D.
  std::vector<std::string> Defined;
  /// The names of those of -D and -U that no library is likely to know.
  std::vector<std::string> OwnMacros;
};

} // namespace cutidy
