#include "checks/Checks.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/flow/FactsBuilder.h"
#include "checks/fixes/FixBuilder.h"

using namespace clang;

namespace cutidy {

void UncheckedLaunchCheck::inspect(const FunctionBody &Body, Reporter &Out) {
  for (const Expr *Launch : Body.Launches) {
    std::optional<Condition> Holds =
        Out.Facts.claim(Claim::ErrorLost, *Launch, Body);
    if (!Holds)
      continue;
    if (Finding *Found = Out.report(*Launch, Body,
                                    "a failed launch of '" +
                                        calleeName(*Launch, Body.Unit.AST) +
                                        "' would go unnoticed")) {
      Found->Holds = std::move(*Holds);
      Found->Fixes = Out.Fixes.checkLaunch(*Launch, Body);
    }
  }
}

} // namespace cutidy
