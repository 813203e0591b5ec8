// Reports a call or a check that NDEBUG removes.

#include "checks/StoredStatusRule.h"
#include "checks/TidyCheck.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Discards.h"
#include "checks/analysis/Macros.h"
#include "checks/analysis/flow/FactsBuilder.h"
#include "checks/fixes/FixBuilder.h"
#include "clang/AST/DeclCXX.h"

using namespace clang;

namespace cutidy {

/// Whether \p Call only returns a status that is kept elsewhere, as
/// `stream.status()` does.
static bool isGetter(const StatusCall &Call, Reporter &Out) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.Callee);
  if (!Method || !Method->isConst() || Method->isOverloadedOperator())
    return false;
  return outermostNamespaceOf(*Method) == "std" ||
         (Method->param_empty() && Out.Facts.isInert({Method}));
}

namespace {
class CheckInAssertCheck : public TidyCheck {
  void inspect(const FunctionBody &Body, Reporter &Out) const override;
  const ClaimRule *rule() const override { return &Rule; }

  StoredStatusRule Rule{&StatusOutcome::isOnlyAsserted};
};
} // namespace

void CheckInAssertCheck::inspect(const FunctionBody &Body,
                                 Reporter &Out) const {
  const ASTContext &AST = Body.Unit.AST;
  for (const StatusCall &Call : Body.StatusCalls) {
    if (Call.IsRepeated || isGetter(Call, Out))
      continue;
    std::optional<Claim> Claimed;
    std::string MessageTail;
    if (isInAssert(Call.Call->getEndLoc(), AST)) {
      if (passesStatusThrough(Call, Body.Unit))
        continue;
      Claimed.emplace();
      MessageTail =
          "' is not called at all under NDEBUG, as it is inside an assert";
    } else {
      Claimed = Out.Facts.claim(Step::Store, *Call.Call, Body);
      if (!Claimed || !isLostWhenDropped(Call, Body, Out.Facts, *Claimed))
        continue;
      MessageTail =
          "' is not checked under NDEBUG, as only an assert reads its status";
    }
    Out.report(
        *Call.Call, Body, "'" + calleeName(*Call.Call, AST) + MessageTail,
        *Claimed,
        [&](FixBuilder &Fixes) { return Fixes.replaceAssert(Call, Body); });
  }
}

const TidyCheck &checkInAssertCheck() {
  static const CheckInAssertCheck Check;
  return Check;
}

} // namespace cutidy
