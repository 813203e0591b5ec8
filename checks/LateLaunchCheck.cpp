#include "checks/Checks.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/flow/FactsBuilder.h"
#include "checks/fixes/FixBuilder.h"

using namespace clang;

namespace cutidy {

void LateLaunchCheck::inspect(const FunctionBody &Body, Reporter &Out) {
  for (const Expr *Launch : Body.Launches) {
    std::optional<Condition> Holds =
        Out.Facts.claim(Claim::ErrorReadLate, *Launch, Body);
    if (!Holds)
      continue;
    if (Finding *Found =
            Out.report(*Launch, Body,
                       "the launch of '" + calleeName(*Launch, Body.Unit.AST) +
                           "' is checked only after other GPU work")) {
      Found->Holds = std::move(*Holds);
      Found->Fixes = Out.Fixes.checkLaunch(*Launch, Body);
    }
  }
}

} // namespace cutidy
