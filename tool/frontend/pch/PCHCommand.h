// Splits a unit's command into the options that can affect library headers, and
// those that concern only the project's code.
#pragma once

#include "tool/project/command/CompileCommand.h"
#include "tool/scan/SearchPath.h"
#include <string>
#include <vector>

namespace cutidy {

struct PCHCommand {
  explicit PCHCommand(const CompileCommand &Command);

  /// Units for which this is equal can share a precompiled header. It lacks the
  /// file, the project's folders and forced includes, and the two below.
  CompileCommand Shared;
  /// The names in -D and -U that no library is likely to read.
  std::vector<std::string> ProjectMacros;
  /// The values of the Flag::UserHeaderPrefix options.
  std::vector<std::string> UserPrefixes;
  SearchPath Search;
};

} // namespace cutidy
