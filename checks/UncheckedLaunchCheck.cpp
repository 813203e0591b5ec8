// Reports a launch whose error can be lost on some path.

#include "checks/LostErrorRule.h"
#include "checks/TidyCheck.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/flow/FactsBuilder.h"
#include "checks/fixes/FixBuilder.h"
#include "checks/solver/Automata.h"

namespace cutidy {
namespace {

class UncheckedLaunchCheck : public TidyCheck {
  void inspect(const FunctionBody &Body, Reporter &Out) const override {
    for (const clang::Expr *Launch : Body.Launches)
      if (auto Claimed = Out.Facts.claim(Step::Raise, *Launch, Body))
        Out.report(*Launch, Body,
                   "a failed launch of '" + calleeName(*Launch, Body.Unit.AST) +
                       "' would go unnoticed",
                   *Claimed, [Launch, &Body](FixBuilder &Fixes) {
                     return Fixes.checkLaunch(*Launch, Body);
                   });
  }

  const ClaimRule *rule() const override { return &Rule; }

  LostErrorRule Rule{lostLaunchErrorAutomaton};
};

} // namespace

const TidyCheck &uncheckedLaunchCheck() {
  static const UncheckedLaunchCheck Check;
  return Check;
}

} // namespace cutidy
