#include "checks/Checks.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/flow/FactsBuilder.h"
#include "checks/fixes/FixBuilder.h"

using namespace clang;

namespace cutidy {

void UncheckedLegacyCublasCheck::inspect(const FunctionBody &Body,
                                         Reporter &Out) {
  for (const Expr *Call : Body.LegacyCalls) {
    std::optional<Condition> Holds =
        Out.Facts.claim(Claim::ErrorLost, *Call, Body);
    if (!Holds)
      continue;
    if (Finding *Found = Out.report(
            *Call, Body,
            "a failure of '" + calleeName(*Call, Body.Unit.AST) +
                "' would go unnoticed: only cublasGetError() tells of it")) {
      Found->Holds = std::move(*Holds);
      Found->Fixes = Out.Fixes.checkLegacyCall(*Call, Body);
    }
  }
}

} // namespace cutidy
