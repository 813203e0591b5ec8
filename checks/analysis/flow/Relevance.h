// Tells the functions that can matter to an error from the many that cannot,
// which then need no control-flow graph.
#pragma once

#include "checks/analysis/CallTargets.h"
#include "checks/analysis/UnitAnalysis.h"
#include "llvm/ADT/DenseMap.h"
#include <vector>

namespace cutidy {

/// Computes its answers on demand, and caches them.
class Relevance {
public:
  explicit Relevance(const UnitAnalysis &Analysis) : Analysis(Analysis) {}

  /// Whether \p Body has a status call or another effect on errors, makes a
  /// call whose target has no known body, or calls a function that matters.
  bool matters(const FunctionBody &Body);

private:
  struct Entry {
    bool Matters = false;
    std::vector<const FunctionBody *> Callers;
  };
  bool scan(const FunctionBody &Body,
            std::vector<const FunctionBody *> &Callees) const;
  void markWithCallers(const FunctionBody &Body);

  const UnitAnalysis &Analysis;
  llvm::DenseMap<const FunctionBody *, Entry> Entries;
};

} // namespace cutidy
