// Reports a call whose status is discarded.

#include "checks/TidyCheck.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/DebugChecks.h"
#include "checks/analysis/Discards.h"
#include "checks/analysis/Effects.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/Macros.h"
#include "checks/analysis/NextStatement.h"
#include "checks/analysis/StatusWrappers.h"
#include "checks/analysis/flow/FactsBuilder.h"
#include "checks/fixes/FixBuilder.h"
#include "checks/solver/Automata.h"
#include "checks/solver/PathNotes.h"
#include "checks/solver/PathRule.h"

using namespace clang;

namespace cutidy {

static std::string messageFor(const std::string &Callee,
                              bool ShowsLater = false) {
  return "a failure of '" + Callee + "' would " +
         (ShowsLater ? "only show at a later check" : "go unnoticed") +
         ": its status is discarded";
}

/// A wait fails when a kernel has crashed, and every call after that fails too.
static bool isWaitBeforeCheck(const StatusCall &Call,
                              const FunctionBody &Body) {
  if (Call.CalleeRole != Role::Synchronizes || !Call.Lib->isRuntime())
    return false;
  ArrayRef<Stmt *> Next =
      nextStatements(withWrappers(*Call.Call, Body.parents()), Body);
  return llvm::any_of(alwaysEvaluated(Next, Body.Unit.AST), [&](const Stmt *S) {
    const StatusCall *Later = Body.statusCallAt(S);
    return Later && Later->Lib == Call.Lib && !Later->Use.isUnused();
  });
}

/// Whether \p Call begins an argument, and is not just somewhere in a block
/// that a macro is given.
static bool beginsArgument(const Expr &Call, const UnitContext &Unit) {
  auto [File, Offset] =
      Unit.SM.getDecomposedLoc(Unit.SM.getFileLoc(Call.getBeginLoc()));
  return llvm::is_contained({tok::l_paren, tok::comma},
                            Unit.textOf(File).codeBefore(Offset).Kind);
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
    const FunctionBody *Body = Out.Analysis.bodyOf(*Receiver);
    if (Body)
      Receiver = &Body->Function;
    Found.Cause = Unit.locate(Receiver->getLocation());
    std::string Name = "'" + Receiver->getNameAsString() + "'";
    if (const Expr *Overwrite =
            Body ? overwriteOf(*Receiver->getParamDecl(Call.Use.Parameter),
                               *Body)
                 : nullptr)
      Out.note(Found, Overwrite->getBeginLoc(),
               Name + " overwrites it before looking at it");
    else
      Out.note(Found, Receiver->getLocation(), Name + " never looks at it");
  } else if (auto Macros = macrosReceiving(End, Unit.AST); !Macros.empty()) {
    if (beginsArgument(*Call.Call, Unit))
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

/// A cast to void is no decision if it only stands in for a check that another
/// build has. Where that is the debug build, another check reports it.
static void reportIfCheckedElsewhere(const StatusCall &Call,
                                     const FunctionBody &Body, Reporter &Out) {
  std::optional<SwitchedCheck> Macro =
      dismissingMacroAround(*Call.Call, Body.Unit);
  Claim Claimed;
  if (!Macro || Macro->IsForDebugging ||
      !isLostWhenDropped(Call, Body, Out.Facts, Claimed))
    return;
  if (Finding *Found = Out.report(
          *Call.Call, Body, messageFor(calleeName(*Call.Call, Body.Unit.AST)),
          Claimed, {}, Macro->Idle)) {
    Out.note(*Found, Macro->Idle,
             "the macro '" + Macro->Name + "' checks only in another build");
    Found->Fixes.WhyNone = "the build chooses not to check";
  }
}

/// \p Source is the GPU call behind the result, or null if the callee is in
/// another unit, which the solver then has to ask.
static void reportDroppedWrapper(const CallExpr &Call, const Expr *Source,
                                 const FunctionBody &Body, Reporter &Out) {
  const ASTContext &AST = Body.Unit.AST;
  Claim Claimed;
  if (!Source)
    Claimed.Wrapper = Out.Facts.calleeFor({Call.getDirectCallee()});
  Finding *Found = Out.report(
      Call, Body,
      "a failure of " +
          (Source ? "'" + calleeName(*Source, AST) + "'" : "a GPU call") +
          " would go unnoticed: only the result of '" + calleeName(Call, AST) +
          "' tells of it, and is discarded",
      Claimed);
  if (!Found)
    return;
  Found->IsSilencedByVoidCast = true;
  Found->Fixes.WhyNone = "the result is no library's status";
  if (Source && !Body.statusCallAt(Source))
    Out.note(*Found, Source->getBeginLoc(), "this is the call");
}

static void reportDroppedWrappers(Reporter &Out) {
  StatusWrappers Wrappers(Out.Analysis);
  for (const FunctionBody *Body : Out.Analysis.projectBodies()) {
    if (!Body->Function.isInlined() && !Out.Facts.isInert({&Body->Function}))
      if (const Expr *Source = Wrappers.sourceOf(*Body))
        Out.Facts.setWrappedCall(*Body, *Source);
    for (const Stmt *S : Body->Statements) {
      const auto *Call = dyn_cast<CallExpr>(S);
      const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
      if (!Callee || !Call->getType()->isIntegerType() ||
          !Body->Unit.isProjectCode(Callee->getLocation()) ||
          (Body->StatusCalls.empty() && Out.Facts.isInert({Callee})) ||
          useOf(*Call, Body->parents()).Kind != UseKind::Discarded)
        continue;
      if (const Expr *Source = Wrappers.sourceOf(*Call, *Body))
        reportDroppedWrapper(*Call, Source, *Body, Out);
      else if (!Callee->isDefined() && Callee->getIdentifier() &&
               !Callee->isImplicit() && !Callee->isVariadic() &&
               !isVirtualCall(*Call) && !Body->statusCallAt(Call) &&
               !Body->Unit.isLibraryFunction(*Callee))
        reportDroppedWrapper(*Call, nullptr, *Body, Out);
    }
  }
}

namespace {
/// A failed runtime call also sets the last error. If that is read on every
/// path, the failure is noticed, although late and in the wrong place.
class LaterReadRule : public PathRule {
public:
  LaterReadRule() : PathRule(possiblyLostErrorAutomaton) {}

  void reword(Finding &Found, const ClaimedNode &Origin,
              ProgramAnalyses &Analyses) const override {
    if (!isErrorReadLater(Origin, Analyses))
      return;
    Found.Message = messageFor(Found.Callee, /*ShowsLater=*/true);
    PathNotes Notes(Analyses.Code);
    Notes.add(acceptingNode(Origin, firstReadAutomaton, Analyses),
              "the last error is read here, after other work");
    llvm::append_range(Found.Notes, Notes.take());
  }
};

class UncheckedCallCheck : public TidyCheck {
  const ClaimRule *rule() const override { return &Rule; }
  StringRef guideline() const override { return "1.3"; }
  LaterReadRule Rule;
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
    if (Call.Use.Kind == UseKind::Dismissed)
      reportIfCheckedElsewhere(Call, Body, Out);
    if (!Claimed.IgnoredArgument && Call.Use.Kind != UseKind::Discarded)
      continue;
    if (!isLostWhenDropped(Call, Body, Out.Facts, Claimed))
      continue;

    if (std::optional<Claim> AtCall =
            Out.Facts.claim(Step::GpuCall, *Call.Call, Body);
        AtCall && setsLastError(Call, Body.Unit))
      Claimed.Context = AtCall->Node;
    // A check here would fire first, and take the place of that one.
    bool MayBeChecked = mayBeCheckedNext(Call, Body, Out.Facts);
    Finding *Found = Out.report(
        *Call.Call, Body,
        Call.CalleeRole == Role::PeeksLastError
            ? "'" + Body.Unit.Gpu.PeekLastError.str() +
                  "' does nothing unless its result is used"
            : messageFor(calleeName(*Call.Call, AST),
                         isWaitBeforeCheck(Call, Body)),
        Claimed, [&, MayBeChecked](FixBuilder &Fixes) {
          return MayBeChecked
                     ? FixCandidates{.WhyNone = "the check that follows may "
                                                "see this failure"}
                     : Fixes.checkCall(Call, Body);
        });
    if (!Found)
      continue;
    Found->IsSilencedByVoidCast = true;
    noteWhereItIsDropped(Call, *Found, Out);
  }
}

void UncheckedCallCheck::finish(Reporter &Out) const {
  reportDroppedWrappers(Out);
  // Outside functions, only a comma can discard: `int ready = (call, 1);`.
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
              Out.report(Call->getSourceRange(),
                         messageFor(calleeName(*Call, Unit.AST)))) {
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
