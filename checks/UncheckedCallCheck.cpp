// Reports a call whose status is discarded.

#include "checks/TidyCheck.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Discards.h"
#include "checks/analysis/Macros.h"
#include "checks/analysis/flow/FactsBuilder.h"
#include "checks/fixes/FixBuilder.h"

using namespace clang;

namespace cutidy {

static std::string messageFor(const Expr &Call, const ASTContext &AST) {
  return "a failure of '" + calleeName(Call, AST) +
         "' would go unnoticed: its status is discarded";
}

/// Whether it is normal to discard the result of such a call. Discarding the
/// last error, for example, is the way to clear it.
static bool isSilentWhenDropped(Role CallRole) {
  return llvm::is_contained(
      {Role::TakesLastError, Role::TakesLegacyError, Role::Describes},
      CallRole);
}

static void noteWhereItIsDropped(const StatusCall &Call, Finding &Found,
                                 Reporter &Out) {
  const UnitContext &Unit = Out.Analysis.Unit;
  SourceLocation End = Call.Call->getEndLoc();
  if (const FunctionDecl *Receiver = Call.Use.Receiver) {
    const FunctionDecl *Defined = Receiver->getDefinition();
    Out.note(Found, (Defined ? Defined : Receiver)->getLocation(),
             "'" + Receiver->getNameAsString() + "' never looks at it");
  } else if (auto Macros = macrosReceiving(End, Unit.AST); !Macros.empty()) {
    Out.note(Found, Unit.SM.getSpellingLoc(Macros.front().Parameter),
             "the macro '" + Macros.front().Macro + "' does not check it");
  } else if (End.isMacroID()) {
    // The name of the function may be a macro of the toolkit's.
    SourceLocation Begin = Call.Call->getBeginLoc();
    while (Begin.isMacroID() &&
           Unit.isToolkitCode(Unit.SM.getSpellingLoc(Begin)))
      Begin = Unit.SM.getImmediateMacroCallerLoc(Begin);
    Out.note(Found, Unit.SM.getSpellingLoc(Begin),
             "the call is in the macro '" + macroContaining(End, Unit.AST) +
                 "'");
  }
}

namespace {
class UncheckedCallCheck : public TidyCheck {
  void inspect(const FunctionBody &Body, Reporter &Out) const override;
  void finish(Reporter &Out) const override;
};
} // namespace

void UncheckedCallCheck::inspect(const FunctionBody &Body,
                                 Reporter &Out) const {
  const ASTContext &AST = Body.Unit.AST;
  for (const StatusCall &Call : Body.StatusCalls) {
    if (isSilentWhenDropped(Call.CalleeRole))
      continue;
    Claim Claimed{.IgnoredArgument = Out.Facts.passedArgumentOf(Call.Use)};
    if (!Claimed.IgnoredArgument && Call.Use.Kind != UseKind::Discarded)
      continue;
    if (!isLostWhenDropped(Call, Body, Out.Facts, Claimed))
      continue;

    Finding *Found =
        Out.report(*Call.Call, Body,
                   Call.CalleeRole == Role::PeeksLastError
                       ? "'" + Body.Unit.Gpu.PeekLastError.str() +
                             "' does nothing unless its result is used"
                       : messageFor(*Call.Call, AST),
                   Claimed, [&](FixBuilder &Fixes) {
                     return Fixes.checkCall(Call, Body);
                   });
    if (!Found)
      continue;
    Found->IsSilencedByVoidCast = true;
    noteWhereItIsDropped(Call, *Found, Out);
  }
}

/// Outside functions, only a comma can discard: `int ready = (call, 1);`.
void UncheckedCallCheck::finish(Reporter &Out) const {
  const UnitContext &Unit = Out.Analysis.Unit;
  for (const Expr *Initializer : Out.Analysis.initializers())
    for (const Stmt *S : evaluatedStatements(*Initializer, Unit.AST)) {
      const auto *Comma = dyn_cast<BinaryOperator>(S);
      if (!Comma || !Comma->isCommaOp())
        continue;
      const Expr *Dropped = Comma->getLHS()->IgnoreParens();
      if (const auto *Earlier = dyn_cast<BinaryOperator>(Dropped);
          Earlier && Earlier->isCommaOp())
        Dropped = Earlier->getRHS()->IgnoreParens();
      const auto *Call = dyn_cast<CallExpr>(Dropped);
      if (!Call || !Unit.Statuses.libraryOf(Call->getType()) ||
          isSilentWhenDropped(roleOf(Call->getDirectCallee())))
        continue;
      if (Finding *Found =
              Out.report(Call->getSourceRange(), messageFor(*Call, Unit.AST))) {
        Found->Callee = calleeName(*Call, Unit.AST);
        Found->IsSilencedByVoidCast = true;
        Found->Fixes.WhyNone = "it is outside a function";
      }
    }
}

const TidyCheck &uncheckedCallCheck() {
  static const UncheckedCallCheck Check;
  return Check;
}

} // namespace cutidy
