// The result of one run of the Engine, which the reports print and from which
// the fixes are planned.
#pragma once

#include "checks/model/AnalysisOptions.h"
#include "checks/model/UnitResult.h"
#include "tool/engine/CoverageSummary.h"
#include "tool/project/TranslationUnit.h"
#include <string>
#include <vector>

namespace cutidy {

/// A unit and its result. The pointers are valid for as long as the Engine that
/// analysed it lives.
struct AnalysedUnit {
  const TranslationUnit *Input = nullptr;
  const AnalysisOptions *Options = nullptr;
  UnitResult Result;
  /// False if it was parsed only to find callers or definitions for other
  /// units.
  bool IsRequested = true;
};

/// A unit whose analysis gave no result.
struct FailedUnit {
  std::string File;
  /// The text that follows "was not analysed: " in a message.
  std::string Reason;

  auto operator<=>(const FailedUnit &) const = default;
};

/// What a run found, ready to be reported or fixed.
struct RunResult {
  std::string Root;
  /// The path of the compile database in use, if any.
  std::string Database;
  /// The findings, sorted by location, without duplicates, and with their fixes
  /// chosen.
  std::vector<Finding> Findings;
  /// The units that gave a result, sorted by file.
  std::vector<AnalysedUnit> Units;
  /// The units that gave no result, sorted. If there are any, the findings
  /// cannot be trusted.
  std::vector<FailedUnit> Failures;
  /// The main files of the requested units in which the scanner saw no sign of
  /// GPU code. They are parsed only if a cross-TU query needs them.
  std::vector<std::string> Skipped;
  /// Notes for the summary, without a full stop. Any step may add some.
  std::vector<std::string> Remarks;
  /// How many findings a baseline or --changed-since has removed.
  unsigned KnownCount = 0;
  /// How many of the findings that the baseline accepts no longer exist.
  unsigned StaleEntries = 0;
  CoverageSummary Coverage;
};

/// The figures of a summary.
struct Totals {
  unsigned Findings = 0;
  /// The findings that a fault in one macro gives rise to count once here.
  unsigned Causes = 0;
  unsigned Fixable = 0;
  unsigned FilesWithFindings = 0;
  /// The number of requested units with a result.
  unsigned Analysed = 0;
  unsigned Skipped = 0;
  unsigned Failed = 0;
};

Totals totalsOf(const RunResult &Run);

} // namespace cutidy
