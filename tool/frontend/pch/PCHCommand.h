// Splits a unit's command into what can change a library's headers and what is
// the project's own.
#pragma once

#include "tool/project/command/CompileCommand.h"
#include "tool/scan/SearchPath.h"
#include <string>
#include <vector>

namespace cutidy {

struct PCHCommand {
  explicit PCHCommand(const CompileCommand &Whole);

  /// Units for which this is the same can share a precompiled header. It lacks
  /// the file, the project's folders and forced includes, and OwnMacros.
  CompileCommand Shared;
  /// The names in -D and -U that no library is likely to read.
  std::vector<std::string> OwnMacros;
  SearchPath Search;
};

} // namespace cutidy
