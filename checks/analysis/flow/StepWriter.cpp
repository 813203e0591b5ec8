#include "checks/analysis/flow/StepWriter.h"
#include "checks/analysis/BrokenCode.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/FailureTests.h"
#include "checks/analysis/FunctionRoles.h"
#include "checks/analysis/Macros.h"
#include "checks/analysis/ThrowingComparisons.h"
#include "checks/analysis/Waits.h"
#include "checks/analysis/errorchecks/FrameworkChecks.h"
#include "checks/analysis/flow/FactsBuilder.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cutidy {

StepWriter::StepWriter(const FunctionBody &Body, FactsBuilder &Facts,
                       Conditions &Tests, GraphWriter &Graph)
    : Body(Body), Unit(Body.Unit), Facts(Facts), Tests(Tests), Graph(Graph),
      Variables(Body), LastDroppedCheck(lastDroppedCheck(Body)), Tries(Body) {
  llvm::append_range(DroppedCalls, Facts.analysis().droppedCallsIn(Body));
}

/// A node has no file of its own, so one from a file that the body includes is
/// placed at that #include.
Location StepWriter::placeOf(SourceLocation Loc) const {
  const SourceManager &SM = Unit.SM;
  FileID Own = SM.getFileID(SM.getFileLoc(Body.location()));
  for (SourceLocation Outer = SM.getFileLoc(Loc); Outer.isValid();
       Outer = SM.getIncludeLoc(SM.getFileID(Outer)))
    if (SM.getFileID(Outer) == Own)
      return Unit.locate(Outer);
  return Unit.locate(Loc);
}

unsigned StepWriter::add(Step Kind, unsigned Operand, SourceLocation Loc,
                         std::optional<PassedArgument> Receiver) {
  Location Where = placeOf(Loc);
  return Graph.append({.Kind = Kind,
                       .Operand = Operand,
                       .Line = Where.Line,
                       .Column = Where.Column,
                       .Receiver = Receiver,
                       .Try = CurrentTry});
}

/// Returns an argument of the call \p S that is an lvalue holding a status, or
/// null.
static const Expr *storedStatusArgumentOf(const Stmt &S,
                                          const FunctionBody &Body) {
  if (isCall(S, Body.Unit.AST))
    for (const Expr *Argument : argumentsOf(cast<Expr>(S)))
      if (const Expr &Core = coreOf(*Argument);
          Core.isGLValue() && holdsStatus(Core, Body))
        return &Core;
  return nullptr;
}

void StepWriter::numberIndirectConditions() {
  for (const Stmt *S : Body.Statements)
    if (const Expr *Status = storedStatusArgumentOf(*S, Body))
      Tests.add(*Status);
  for (const Stmt *S : Body.Statements)
    if (const auto *Declaration = dyn_cast<DeclStmt>(S))
      for (const Decl *Declared : Declaration->decls())
        if (const auto *Local = dyn_cast<VarDecl>(Declared);
            Local && Tests.truthTestOf(*Local))
          for (const Expr *Value : Body.valuesOf(*Local))
            Tests.add(*Value);
}

void StepWriter::addDroppedCalls(SourceLocation Loc) {
  for (; !DroppedCalls.empty() &&
         DroppedCalls.front().Where < Unit.SM.getFileLoc(Loc);
       DroppedCalls.pop_front())
    addCall(DroppedCalls.front().Targets, Step::Call,
            DroppedCalls.front().Where);
}

void StepWriter::addStatement(const Stmt &S) {
  CurrentTry = Tries.around(S);
  if (!DroppedCalls.empty())
    addDroppedCalls(S.getBeginLoc());
  if (const auto *Name = dyn_cast<DeclRefExpr>(&S))
    return addVariableAccess(*Name, *Name->getDecl());
  if (const auto *Member = dyn_cast<MemberExpr>(&S))
    return addVariableAccess(*Member, *Member->getMemberDecl());
  addCall(lambdasOfUnresolvedCall(S, Unit), Step::Call, S.getBeginLoc());
  if (std::optional<Effect> StmtEffect = effectOf(S, Body))
    return addEffect(S, *StmtEffect);

  if (const auto *Declaration = dyn_cast<DeclStmt>(&S)) {
    for (const Decl *Declared : Declaration->decls())
      if (const auto *Local = dyn_cast<VarDecl>(Declared);
          Local && Local->hasLocalStorage())
        addStore(S, *Local, Local->getInit());
  } else if (const auto *Binary = dyn_cast<BinaryOperator>(&S)) {
    if (const VarDecl *Local = localNamedBy(*Binary->getLHS());
        Local && Binary->isAssignmentOp())
      addStore(S, *Local, Binary->getRHS());
  } else if (const auto *Temporary = dyn_cast<CXXBindTemporaryExpr>(&S)) {
    // The temporary is destroyed at the end of the full expression, which is
    // close enough to this point.
    if (!isa_and_nonnull<DeclStmt>(Body.parents().getParentIgnoreParenImpCasts(
            const_cast<Stmt *>(&S))))
      addDestruction(Temporary->getType(), S.getBeginLoc());
  } else if (const auto *Return = dyn_cast<ReturnStmt>(&S)) {
    // No branch shows the failure in `return call() == success;`.
    if (std::optional<FailureTest> Test =
            Return->getRetValue() ? failureTestOf(*Return->getRetValue(), Body)
                                  : std::nullopt)
      if (const Expr *Failed = takeCallBehind(*Test->Status))
        addDetour([&] { addFailedCall(*Failed); });
  } else {
    if (const auto *Delete = dyn_cast<CXXDeleteExpr>(&S);
        Delete && mayWaitWhenDestroyed(Delete->getDestroyedType(), Unit))
      add(Step::Wait);
    addInvocation(S);
  }
}

/// Returns the status that \p S is given, if \p S is a call that does all that
/// is done about a failure: it has no result in use, and neither ignores nor
/// asserts the status.
static const Expr *statusCheckedBy(const Stmt &S, const CallTargets &Targets,
                                   const FunctionBody &Body,
                                   FactsBuilder &Facts) {
  if (!isa<CallExpr>(S) || Targets.Candidates.size() != 1 ||
      !Targets.Candidates.front().Function)
    return nullptr;
  ArrayRef<const Expr *> Arguments = argumentsOf(cast<Expr>(S));
  const auto *Status = llvm::find_if(Arguments, [&](const Expr *Argument) {
    return holdsStatus(coreOf(*Argument), Body);
  });
  if (Status == Arguments.end() ||
      !useOf(cast<Expr>(S), Body.parents()).isUnused())
    return nullptr;
  const CallTarget &Target = Targets.Candidates.front();
  const FunctionBody *Callee = Facts.analysis().bodyOf(*Target.Function);
  bool IsIgnored = Facts.isInert(Target) &&
                   Facts.passedArgumentOf(useOf(**Status, Body.parents()));
  if (IsIgnored || (Callee && Callee->asserts()))
    return nullptr;
  // If nothing else does, its unresolved code may be what stops the program.
  return Callee && hasUnresolvedCode(*Callee->Function.getBody(), *Callee) &&
                 llvm::none_of(Callee->Statements, llvm::IsaPred<CXXThrowExpr>)
             ? nullptr
             : &coreOf(**Status);
}

static bool dropsPlainResult(const Stmt &S, const FunctionBody &Body) {
  const auto *Call = dyn_cast<CallExpr>(&S);
  return Call && !Body.statusCallAt(Call) &&
         useOf(*Call, Body.parents()).Kind == UseKind::Discarded;
}

/// Adds a call. If it is passed a status, the paths on which that has failed
/// get a CallWithStatus step instead of a Call.
void StepWriter::addInvocation(const Stmt &S) {
  CallTargets Targets = targetsOf(S, Unit);
  if (Targets.Candidates.empty())
    return;
  const Expr *Checked = statusCheckedBy(S, Targets, Body, Facts);
  const Expr *Failed = Checked ? takeCallBehind(*Checked) : nullptr;
  auto AddSide = [&](bool HasFailed) {
    if (HasFailed && Failed)
      addFailedCall(*Failed);
    addCall(Targets, HasFailed ? Step::CallWithStatus : Step::Call,
            S.getBeginLoc(), dropsPlainResult(S, Body));
  };
  const Expr *Stored = storedStatusArgumentOf(S, Body);
  if (std::optional<Conditions::Test> HasFailed =
          Stored ? Tests.add(*Stored) : std::nullopt)
    addBranch(HasFailed, AddSide);
  else if (Failed)
    addBranch(std::nullopt, AddSide);
  else
    AddSide(Stored != nullptr);
  Uncleared.insert(&S);
}

void StepWriter::addDestruction(QualType Type, SourceLocation Loc) {
  addCall(destructorOf(Type, Unit), Step::Call, Loc);
  if (mayWaitWhenDestroyed(Type, Unit))
    add(Step::Wait);
}

void StepWriter::addCatch(const CXXCatchStmt &Catch) {
  CurrentTry = Tries.around(Catch);
  add(Step::Catch, Tries.ownerOf(Catch), Catch.getBeginLoc());
}

/// Whether the token at \p Loc comes from a use of CUTIDY_REPORT_LAUNCH.
static bool isInLaunchReport(SourceLocation Loc, const ASTContext &AST) {
  const SourceManager &SM = AST.getSourceManager();
  for (; Loc.isMacroID(); Loc = SM.getImmediateExpansionRange(Loc).getBegin())
    if (!SM.isMacroArgExpansion(Loc) &&
        macroContaining(Loc, AST).starts_with("CUTIDY_REPORT_LAUNCH"))
      return true;
  return false;
}

void StepWriter::addEffect(const Stmt &S, Effect StmtEffect) {
  if (StmtEffect.Kind == Step::Undecided) {
    addUndecided(*unresolvedCheckAt(S, Body));
    // In C, another unit may define the function that this one never declares.
    return addInvocation(S);
  }
  const StatusCall *Call = Body.statusCallAt(&S);
  Location Where = placeOf(
      isa<CXXDefaultArgExpr>(S) ? cast<Expr>(S).getExprLoc() : S.getBeginLoc());
  if (overwritesLastError(S, Body))
    Graph.append({.Kind = Step::Clear,
                  .Operand = llvm::to_underlying(ErrorChannel::Runtime),
                  .Line = Where.Line,
                  .Column = Where.Column,
                  .IsOverwrite = true});
  FlowNode Added{.Kind = StmtEffect.Kind,
                 .Operand = llvm::to_underlying(StmtEffect.Channel),
                 .Line = Where.Line,
                 .Column = Where.Column,
                 .IsInLibrary = StmtEffect.IsInLibrary,
                 .Try = CurrentTry,
                 .OnlyReports = Call && Call->readsLastError() &&
                                isInLaunchReport(S.getBeginLoc(), Unit.AST)};
  if ((Added.Kind == Step::Read || Added.Kind == Step::Peek) &&
      (Call || isa<CXXDefaultArgExpr>(S)))
    Added.Receiver =
        Facts.passedArgumentOf(useOf(cast<Expr>(S), Body.parents()));
  if (Added.Kind == Step::Stop)
    Added.Operand = llvm::to_underlying(
        isa<CXXThrowExpr>(S)
            ? StopKind::Throws
            : stopKindOf(*candidatesOf(cast<Expr>(S)).front()));
  Added.IsAssertion =
      Added.Kind == Step::Stop && isAssertItself(S.getBeginLoc(), Unit.AST);
  // Only the body of such a function tells whether it throws, or clears first.
  if (Added.Kind == Step::Stop && StopKind(Added.Operand) != StopKind::Exits)
    addCall(targetsOf(S, Unit), Step::Call, S.getBeginLoc());
  unsigned Node = Graph.append(std::move(Added));
  if (StmtEffect.Kind == Step::Stop)
    Graph.OpenEnds.clear();
  if (StmtEffect.Kind == Step::Read || StmtEffect.Kind == Step::Clear)
    Uncleared.clear();
  if (mayWaitAt(S, StmtEffect, Body))
    add(Step::Wait);
  if (Call)
    Uncleared.insert(&S);
  if (Call && ignoresFailureOf(*Call, Unit)) {
    unsigned Tolerated = add(Step::Tolerate, 0, S.getBeginLoc());
    if (Call->Use.Kind == UseKind::Dismissed && failsRoutinely(*Call))
      Sites[{&S, Step::Tolerate}] = Tolerated;
  }
  if (Call && (isCheckedByThrowingFramework(*Call, Body) ||
               isComparedOrThrown(*Call, Body)))
    addDetour([&] {
      Sites[{&S, Step::CallFails}] =
          add(Step::CallFails, NoCallee, S.getBeginLoc());
      add(Step::Stop, llvm::to_underlying(StopKind::Throws), S.getBeginLoc());
      Graph.OpenEnds.clear();
    });
  if (llvm::is_contained({Step::Raise, Step::GpuCall, Step::Read, Step::Peek},
                         StmtEffect.Kind))
    Sites[{&S, StmtEffect.Kind}] = Node;
  if (llvm::is_contained({Step::Raise, Step::GpuCall, Step::Synchronize},
                         StmtEffect.Kind))
    addDroppedCheck(S.getBeginLoc());
}

void StepWriter::addCall(const CallTargets &Targets, Step Kind,
                         SourceLocation Loc, bool DropsResult) {
  if (Graph.OpenEnds.empty() || Targets.Candidates.empty())
    return;
  SmallVector<unsigned, 2> Before = Graph.OpenEnds, After;
  bool MayDoNothing = Targets.MayBeSkipped;
  for (const CallTarget &Target : Targets.Candidates) {
    if (Facts.isInert(Target)) {
      MayDoNothing = true;
      continue;
    }
    Graph.OpenEnds = Before;
    After.push_back(add(Kind, Facts.calleeFor(Target), Loc));
    Graph.last().DropsResult = DropsResult;
  }
  Graph.OpenEnds = After;
  if (!After.empty()) {
    Uncleared.clear();
    addDroppedCheck(Loc);
  }
  if (MayDoNothing)
    Graph.OpenEnds.append(Before);
}

void StepWriter::addDetour(llvm::function_ref<void()> AddSide) {
  SmallVector<unsigned, 2> Before = Graph.OpenEnds;
  AddSide();
  if (Graph.OpenEnds != Before)
    Graph.OpenEnds.append(Before);
}

void StepWriter::addUndecided(const UnresolvedCheck &Check) {
  if (UnresolvedNames.empty() || UnresolvedNames.back() != Check.Name)
    UnresolvedNames.emplace_back(Check.Name);
  add(Step::Undecided, UnresolvedNames.size() - 1, Check.Where);
}

void StepWriter::addDroppedCheck(SourceLocation After) {
  if (LastDroppedCheck &&
      !(LastDroppedCheck->Where < Unit.SM.getFileLoc(After)))
    addUndecided(*LastDroppedCheck);
}

} // namespace cutidy
