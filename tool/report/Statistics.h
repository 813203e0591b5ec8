#pragma once

#include "tool/engine/RunResult.h"
#include "llvm/Support/raw_ostream.h"
#include <string>
#include <vector>

namespace cutidy {

struct Tally {
  /// Printable.
  std::string Name;
  unsigned Findings = 0;
  unsigned Fixable = 0;
};

/// The commonest come first.
struct Statistics {
  std::vector<Tally> ByCheck;
  std::vector<Tally> ByCallee;
};

Statistics statisticsOf(const RunResult &Run);

/// Two tables; nothing if there are no findings.
void printStatistics(const RunResult &Run, llvm::raw_ostream &Out);

} // namespace cutidy
