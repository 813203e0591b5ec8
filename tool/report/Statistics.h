// Counts findings by check and by function called, for --statistics.
#pragma once

#include "tool/engine/RunResult.h"
#include "llvm/Support/raw_ostream.h"
#include <string>
#include <vector>

namespace cutidy {

struct Tally {
  /// The name of the check or function, already escaped for printing.
  std::string Name;
  unsigned Findings = 0;
  unsigned Fixable = 0;
};

/// Each list has the largest count first.
struct Statistics {
  std::vector<Tally> ByCheck;
  std::vector<Tally> ByCallee;
};

Statistics statisticsOf(const RunResult &Run);

/// Prints a table for each list, or nothing if there are no findings.
void printStatistics(const RunResult &Run, llvm::raw_ostream &Out);

} // namespace cutidy
