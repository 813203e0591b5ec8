#pragma once

#include <string>
#include <vector>

namespace cutidy {

/// Everything besides the source and its flags on which a unit's result
/// depends.
struct Settings {
  /// The names of the enabled checks.
  std::vector<std::string> Checks;
  /// The project's own status types, by plain or qualified name.
  std::vector<std::string> StatusTypes;
  /// Functions that count as a launch check whatever their bodies say.
  std::vector<std::string> LaunchChecks;
};

} // namespace cutidy
