#include "checks/Checks.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Discards.h"
#include "checks/analysis/FactsBuilder.h"
#include "checks/analysis/Macros.h"
#include "checks/fixes/Fixer.h"

using namespace clang;

namespace cutidy {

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
             "the call is in the macro '" + macroHolding(End, Unit.AST) + "'");
  }
}

void UncheckedCallCheck::inspect(const FunctionBody &Body, Reporter &Out) {
  const ASTContext &AST = Body.Unit.AST;
  for (const StatusCall &Call : Body.StatusCalls) {
    // Dropping the last error is how it is cleared.
    if (Call.Does == Role::TakesLastError ||
        Call.Does == Role::TakesLegacyError)
      continue;
    Condition Holds;
    if (std::optional<Handoff> Given = Out.Facts.handoffOf(Call.Use))
      Holds = {.Kind = Claim::ReceiverIgnores, .Receiver = *Given};
    else if (Call.Use.Kind != UseKind::Discarded)
      continue;
    if (!isLostWhenDropped(Call, Body, Out.Facts, Holds))
      continue;

    Finding *Found =
        Out.report(*Call.Call, Body,
                   Call.Does == Role::PeeksLastError
                       ? "'cudaPeekAtLastError' does nothing unless its result "
                         "is used"
                       : "a failure of '" + calleeName(*Call.Call, AST) +
                             "' would go unnoticed: its status is discarded");
    if (!Found)
      continue;
    Found->Holds = std::move(Holds);
    noteWhereItIsDropped(Call, *Found, Out);
    Found->Fixes = Out.Fixes.checkCall(Call, Body);
  }
}

} // namespace cutidy
