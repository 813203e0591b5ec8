// Reports a failure that is tested, after which nobody is told.

#include "checks/TidyCheck.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/SwallowedFailures.h"

using namespace clang;

namespace cutidy {
namespace {

class SwallowedErrorCheck : public TidyCheck {
  void inspect(const FunctionBody &Body, Reporter &Out) const override;
};

void SwallowedErrorCheck::inspect(const FunctionBody &Body,
                                  Reporter &Out) const {
  if (Body.StatusCalls.empty())
    return;
  SwallowedFailures Swallowed(Body);
  for (const FailureBranch &Branch : failureBranchesOf(Body)) {
    const Stmt *Place = Swallowed.placeOf(Branch);
    if (!Place)
      continue;
    const Expr &Call = *Branch.Call->Call;
    bool Returns = isa<ReturnStmt>(Place);
    if (Finding *Found =
            Out.report(Call, Body,
                       "a failure of '" + calleeName(Call, Body.Unit.AST) +
                           "' would go unnoticed: " +
                           (Returns ? "the function then returns success"
                                    : "its branch is empty"))) {
      Found->Cause.reset();
      Found->Fixes.WhyNone = "only you know who should be told";
      Out.note(*Found, Place->getBeginLoc(),
               Returns ? "success is returned here"
                       : "if that is meant, say so in a comment here");
    }
  }
}

} // namespace

const TidyCheck &swallowedErrorCheck() {
  static const SwallowedErrorCheck Check;
  return Check;
}

} // namespace cutidy
