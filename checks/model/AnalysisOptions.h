// The part of the user's configuration that the checks and fixes read.
#pragma once

#include <string>
#include <vector>

namespace cutidy {

/// The checks that the configuration names for the fixes of one library.
struct NamedChecks {
  /// A Library::Key, or one of AnalysisOptions::StatusTypes.
  std::string Library;
  /// The fatal and the non-fatal check for a call, then the same for a launch.
  std::string Check;
  std::string Report;
  std::string CheckLaunch;
  std::string ReportLaunch;
  /// The header that declares them: `<a.h>`, `"a.h"`, or an absolute path.
  std::string Header;

  bool operator==(const NamedChecks &) const = default;
};

/// Everything besides the source and its flags on which a unit's result
/// depends.
struct AnalysisOptions {
  /// The names of the enabled checks.
  std::vector<std::string> Checks;
  /// The project's own status types, by plain or qualified name.
  std::vector<std::string> StatusTypes;
  /// Functions that count as a launch check whatever their bodies say.
  std::vector<std::string> LaunchChecks;
  /// The checks that fixes are to use.
  std::vector<NamedChecks> FixWith;
};

} // namespace cutidy
