// Reports a call of the legacy API whose error can be lost on some path.

#include "checks/LostErrorRule.h"
#include "checks/TidyCheck.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/flow/FactsBuilder.h"
#include "checks/fixes/FixBuilder.h"
#include "checks/solver/Automata.h"

namespace cutidy {
namespace {

class UncheckedLegacyCublasCheck : public TidyCheck {
  void inspect(const FunctionBody &Body, Reporter &Out) const override {
    for (const clang::Expr *Call : Body.LegacyCalls)
      if (auto Claimed = Out.Facts.claim(Step::Raise, *Call, Body))
        Out.report(*Call, Body,
                   "a failure of '" + calleeName(*Call, Body.Unit.AST) +
                       "' would go unnoticed: only " + legacyApi().GetError +
                       "() tells of it",
                   *Claimed, [Call, &Body](FixBuilder &Fixes) {
                     return Fixes.checkLegacyCall(*Call, Body);
                   });
  }

  const ClaimRule *rule() const override { return &Rule; }

  LostErrorRule Rule{lostLegacyErrorAutomaton};
};

} // namespace

const TidyCheck &uncheckedLegacyCublasCheck() {
  static const UncheckedLegacyCublasCheck Check;
  return Check;
}

} // namespace cutidy
