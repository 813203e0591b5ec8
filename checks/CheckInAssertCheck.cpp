#include "checks/Checks.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Discards.h"
#include "checks/analysis/Macros.h"
#include "checks/analysis/flow/FactsBuilder.h"
#include "checks/fixes/FixBuilder.h"
#include "clang/AST/DeclCXX.h"

using namespace clang;

namespace cutidy {

/// `stream.status()` only shows a status that is kept elsewhere.
static bool isGetter(const StatusCall &Call, Reporter &Out) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.Callee);
  if (!Method || !Method->isConst() || Method->isOverloadedOperator())
    return false;
  return outermostNamespaceOf(*Method) == "std" ||
         (Method->param_empty() && Out.Facts.isInert({Method}));
}

void CheckInAssertCheck::inspect(const FunctionBody &Body, Reporter &Out) {
  const ASTContext &AST = Body.Unit.AST;
  for (const StatusCall &Call : Body.StatusCalls) {
    if (Call.IsRepeated || isGetter(Call, Out))
      continue;
    std::optional<Condition> Holds;
    std::string Loss;
    if (isInAssert(Call.Call->getEndLoc(), AST)) {
      if (handsStatusBack(Call, Body.Unit))
        continue;
      Holds.emplace();
      Loss = "' is not called at all under NDEBUG, as it is inside an assert";
    } else {
      Holds = Out.Facts.claim(Claim::StatusOnlyAsserted, *Call.Call, Body);
      if (!Holds || !isLostWhenDropped(Call, Body, Out.Facts, *Holds))
        continue;
      Loss =
          "' is not checked under NDEBUG, as only an assert reads its status";
    }
    if (Finding *Found = Out.report(*Call.Call, Body,
                                    "'" + calleeName(*Call.Call, AST) + Loss)) {
      Found->Holds = std::move(*Holds);
      Found->Fixes = Out.Fixes.replaceAssert(Call, Body);
    }
  }
}

} // namespace cutidy
