#include "checks/Checks.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Discards.h"
#include "checks/analysis/flow/FactsBuilder.h"
#include "checks/fixes/FixBuilder.h"

using namespace clang;

namespace cutidy {

void UnreadStatusCheck::inspect(const FunctionBody &Body, Reporter &Out) {
  for (const StatusCall &Call : Body.StatusCalls) {
    std::optional<Condition> Holds =
        Out.Facts.claim(Claim::StatusUnread, *Call.Call, Body);
    if (!Holds || !isLostWhenDropped(Call, Body, Out.Facts, *Holds))
      continue;
    if (Finding *Found = Out.report(
            *Call.Call, Body,
            "the status of '" + calleeName(*Call.Call, Body.Unit.AST) +
                "' is stored in '" + Call.Use.Variable->getName() +
                "' but can go unread")) {
      Found->Holds = std::move(*Holds);
      Found->Fixes = Out.Fixes.checkStoredStatus(Call, Body);
    }
  }
}

} // namespace cutidy
