// Divides the units that need a parse into batches, each of which one worker
// parses with the beginnings that they have in common shared.
#pragma once

#include "checks/model/AnalysisOptions.h"
#include "tool/frontend/shortcuts/QuickParse.h"
#include "tool/frontend/shortcuts/SharedParse.h"

namespace cutidy {

struct ParseTask {
  const TranslationUnit *Input = nullptr;
  const AnalysisOptions *Options = nullptr;
  Shortcuts Start;
  /// The estimated time of the parse, in milliseconds.
  size_t Cost = 0;
};

struct Batch {
  /// The units, and the index of the task of each.
  std::vector<SharingUnit> Units;
  std::vector<size_t> Tasks;
  size_t Cost = 0;
};

/// Returns the batches with the longest first, so that no core is left waiting
/// for one at the end.
std::vector<Batch> makeBatches(llvm::ArrayRef<ParseTask> Tasks,
                               DependencyScanner &Scanner, unsigned Workers);

} // namespace cutidy
