// Reports a status that is stored in a local variable and can go unread.

#include "checks/StoredStatusRule.h"
#include "checks/TidyCheck.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Discards.h"
#include "checks/analysis/flow/FactsBuilder.h"
#include "checks/fixes/FixBuilder.h"

namespace cutidy {
namespace {

class UnreadStatusCheck : public TidyCheck {
  void inspect(const FunctionBody &Body, Reporter &Out) const override {
    for (const StatusCall &Call : Body.StatusCalls) {
      std::optional<Claim> Claimed =
          Out.Facts.claim(Step::Store, *Call.Call, Body);
      if (Claimed && isLostWhenDropped(Call, Body, Out.Facts, *Claimed))
        Out.report(*Call.Call, Body,
                   "the status of '" + calleeName(*Call.Call, Body.Unit.AST) +
                       "' is stored in '" + Call.Use.Variable->getName() +
                       "' but can go unread",
                   *Claimed, [&](FixBuilder &Fixes) {
                     return Fixes.checkStoredStatus(Call, Body);
                   });
    }
  }

  const ClaimRule *rule() const override { return &Rule; }

  StoredStatusRule Rule{&StatusOutcome::isUnread};
};

} // namespace

const TidyCheck &unreadStatusCheck() {
  static const UnreadStatusCheck Check;
  return Check;
}

} // namespace cutidy
