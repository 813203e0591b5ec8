#pragma once

#include "checks/model/AnalysisOptions.h"
#include "checks/model/UnitResult.h"
#include "tool/engine/CoverageSummary.h"
#include "tool/project/TranslationUnit.h"
#include <string>
#include <vector>

namespace cutidy {

/// The pointers are good for as long as the Engine that made this lives.
struct AnalysedUnit {
  const TranslationUnit *Input = nullptr;
  const AnalysisOptions *Options = nullptr;
  UnitResult Result;
  /// False if it was read only for the sake of other units.
  bool IsRequested = true;
  bool IsFromCache = false;
};

/// A unit whose analysis gave no result.
struct FailedUnit {
  std::string File;
  /// Completes "was not analysed: ".
  std::string Reason;

  auto operator<=>(const FailedUnit &) const = default;
};

/// What a run found, ready to be reported or fixed.
struct RunResult {
  std::string Root;
  /// The database in use, if any.
  std::string Database;
  /// Sorted by place, each once, with their fixes chosen.
  std::vector<Finding> Findings;
  /// Sorted by file.
  std::vector<AnalysedUnit> Units;
  /// Sorted. With any of these the run can't be trusted.
  std::vector<FailedUnit> Failures;
  /// The main files of asked units that reach no GPU code. They are parsed only
  /// for the sake of others.
  std::vector<std::string> Skipped;
  /// Lines for the summary, without a full stop. Any step may add some.
  std::vector<std::string> Remarks;
  /// Findings that a baseline or --changed-since has taken out.
  unsigned Known = 0;
  /// Findings that the baseline accepts and that are gone.
  unsigned StaleEntries = 0;
  CoverageSummary Coverage;
};

/// The figures of a summary.
struct Totals {
  unsigned Findings = 0;
  unsigned Fixable = 0;
  unsigned FilesWithFindings = 0;
  /// Asked units with a result, and how many of them the cache had.
  unsigned Analysed = 0;
  unsigned Cached = 0;
  /// Units that were read only for the sake of others.
  unsigned Consulted = 0;
  unsigned Skipped = 0;
  unsigned Failed = 0;
};

Totals totalsOf(const RunResult &Run);

} // namespace cutidy
