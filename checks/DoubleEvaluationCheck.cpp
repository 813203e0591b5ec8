// Reports a call that a macro evaluates twice.

#include "checks/TidyCheck.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Macros.h"
#include "checks/fixes/FixBuilder.h"

using namespace clang;

namespace cutidy {

/// Returns the use of a macro parameter that made \p Second a separate copy of
/// \p First. It is the first at which their expansions differ.
static MacroArgument repeatingStep(const Expr &First, const Expr &Second,
                                   const ASTContext &AST) {
  auto FirstSteps = macrosReceiving(First.getEndLoc(), AST);
  auto SecondSteps = macrosReceiving(Second.getEndLoc(), AST);
  while (FirstSteps.size() > 1 && SecondSteps.size() > 1 &&
         FirstSteps.back().Parameter == SecondSteps.back().Parameter) {
    FirstSteps.pop_back();
    SecondSteps.pop_back();
  }
  return SecondSteps.back();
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
    MacroArgument Repeated =
        repeatingStep(*Call.Call, *Call.Repetition, Unit.AST);
    std::optional<MacroSite> Site = macroSiteOf(Repeated.Parameter, Unit);
    auto Mend = [&Call, Site](FixBuilder &Fixes) {
      return Site ? Fixes.evaluateOnce(Call, *Site)
                  : FixCandidates{.WhyNone = "the macro is not the project's"};
    };
    if (Finding *Found = Out.report(
            *Call.Call, Body,
            "'" + calleeName(*Call.Call, Unit.AST) +
                "' can run twice, as the macro '" + Repeated.Macro +
                "' repeats its argument",
            {}, Mend,
            Site ? Site->Macro->getDefinitionLoc() : SourceLocation()))
      Out.note(*Found, Unit.SM.getSpellingLoc(Repeated.Parameter),
               "it is evaluated again here");
  }
}

const TidyCheck &doubleEvaluationCheck() {
  static const DoubleEvaluationCheck Check;
  return Check;
}

} // namespace cutidy
