#include "checks/Checks.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/flow/FactsBuilder.h"

using namespace clang;

namespace cutidy {

void StaleErrorCheck::inspect(const FunctionBody &Body, Reporter &Out) {
  for (const StatusCall &Call : Body.StatusCalls) {
    std::optional<Condition> Holds =
        Out.Facts.claim(Claim::ErrorMisattributed, *Call.Call, Body);
    if (!Holds)
      continue;
    if (Finding *Found = Out.report(
            *Call.Call, Body,
            "a failure of '" + calleeName(*Call.Call, Body.Unit.AST) +
                "' is tolerated but not cleared, so a later launch would take "
                "the blame")) {
      Found->Holds = std::move(*Holds);
      Found->Fixes.WhyNone =
          "only you know which failures to tolerate; call cudaGetLastError() "
          "after those";
    }
  }
}

} // namespace cutidy
