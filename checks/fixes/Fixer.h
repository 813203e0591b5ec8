#pragma once

#include "checks/analysis/UnitAnalysis.h"
#include "checks/facts/Fix.h"

namespace cutidy {

/// Proposes the fixes for the findings of one unit.
class Fixer {
public:
  explicit Fixer(const UnitAnalysis &Analysis) : Analysis(Analysis) {}

  FixOptions checkCall(const StatusCall &, const FunctionBody &) { return {}; }
  FixOptions checkLaunch(const clang::Expr &, const FunctionBody &) {
    return {};
  }
  FixOptions checkLegacyCall(const clang::Expr &, const FunctionBody &) {
    return {};
  }
  FixOptions checkStoredStatus(const StatusCall &, const FunctionBody &) {
    return {};
  }
  /// The call is inside an assert, or only an assert reads its stored status.
  FixOptions replaceAssert(const StatusCall &, const FunctionBody &) {
    return {};
  }
  /// The first cudaGetLastError takes the error that the second one wants.
  FixOptions keepLastError(const StatusCall &, const StatusCall &,
                           const FunctionBody &) {
    return {};
  }

  const UnitAnalysis &Analysis;
};

} // namespace cutidy
