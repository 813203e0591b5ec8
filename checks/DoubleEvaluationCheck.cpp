// Reports a call that a macro evaluates twice.

#include "checks/TidyCheck.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Macros.h"

using namespace clang;

namespace cutidy {

/// The step at which the ways of two copies of an argument part.
static MacroArgument repeatingStep(const Expr &First, const Expr &Second,
                                   const ASTContext &AST) {
  auto Ours = macrosReceiving(First.getEndLoc(), AST);
  auto Theirs = macrosReceiving(Second.getEndLoc(), AST);
  while (Ours.size() > 1 && Theirs.size() > 1 &&
         Ours.back().Parameter == Theirs.back().Parameter) {
    Ours.pop_back();
    Theirs.pop_back();
  }
  return Theirs.back();
}

namespace {
class DoubleEvaluationCheck : public TidyCheck {
  void inspect(const FunctionBody &Body, Reporter &Out) const override;
};
} // namespace

void DoubleEvaluationCheck::inspect(const FunctionBody &Body,
                                    Reporter &Out) const {
  const UnitContext &Unit = Body.Unit;
  for (const StatusCall &Call : Body.StatusCalls) {
    if (!Call.Repetition)
      continue;
    MacroArgument Again = repeatingStep(*Call.Call, *Call.Repetition, Unit.AST);
    if (Finding *Found =
            Out.report(*Call.Call, Body,
                       "'" + calleeName(*Call.Call, Unit.AST) +
                           "' can run twice, as the macro '" + Again.Macro +
                           "' repeats its argument")) {
      Out.note(*Found, Unit.SM.getSpellingLoc(Again.Parameter),
               "it is evaluated again here");
      Found->Fixes.WhyNone = "the macro has to keep the status in a variable";
    }
  }
}

const TidyCheck &doubleEvaluationCheck() {
  static const DoubleEvaluationCheck Check;
  return Check;
}

} // namespace cutidy
