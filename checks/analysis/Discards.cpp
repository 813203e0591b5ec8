#include "checks/analysis/Discards.h"
#include "checks/analysis/AlwaysSucceeds.h"
#include "checks/analysis/Branches.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Effects.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/FailureTests.h"
#include "checks/analysis/LoggingWrappers.h"
#include "checks/analysis/Macros.h"
#include "checks/analysis/NextStatement.h"

using namespace clang;

namespace cutidy {

/// Whether \p Call has an input of the same status type as its result.
static bool takesSameStatusType(const StatusCall &Call,
                                const UnitContext &Unit) {
  const auto *Resolved = dyn_cast<CallExpr>(Call.Call);
  auto IsStatusInput = [&](QualType Type) {
    // A status that is taken by reference may be an output.
    return Unit.Statuses.libraryOf(Type) == Call.Lib &&
           (!Type->isLValueReferenceType() ||
            Type.getNonReferenceType().isConstQualified());
  };
  if (Call.Callee)
    return llvm::any_of(Call.Callee->parameters(),
                        [&](const ParmVarDecl *Param) {
                          return IsStatusInput(Param->getType());
                        });
  return Resolved &&
         llvm::any_of(Resolved->arguments(), [&](const Expr *Argument) {
           return IsStatusInput(Argument->getType());
         });
}

/// Whether \p Body may return the result of \p Call.
static bool mayBeReturned(const StatusCall &Call, const FunctionBody &Body) {
  auto IsReturned = [&](const StatusUse &Use) {
    return isa_and_nonnull<ReturnStmt>(Body.parents().getParent(Use.User));
  };
  if (!Call.Use.Variable)
    return IsReturned(Call.Use);
  return llvm::any_of(Body.mentionsOf(*Call.Use.Variable),
                      [&](const DeclRefExpr *Name) {
                        return IsReturned(useOf(*Name, Body.parents()));
                      });
}

bool passesStatusThrough(const StatusCall &Call, const UnitContext &Unit) {
  if (!takesSameStatusType(Call, Unit))
    return false;
  const FunctionDecl *Definition = nullptr;
  if (!Call.Callee || Unit.isLibraryFunction(*Call.Callee) ||
      !Call.Callee->getBody(Definition))
    return true;
  FunctionBody Callee(Unit, *Definition);
  return llvm::none_of(Callee.StatusCalls, [&](const StatusCall &Inner) {
    return !takesSameStatusType(Inner, Unit) && mayBeReturned(Inner, Callee);
  });
}

/// Whether \p S does nothing but call the runtime and drop the status.
static bool isBareRuntimeCall(const Stmt *S, const FunctionBody &Body) {
  if (runsOnce(*S, Body.Unit.AST))
    return isBareRuntimeCall(cast<DoStmt>(S)->getBody(), Body);
  if (const auto *Block = dyn_cast<CompoundStmt>(S))
    return llvm::all_of(Block->body(), [&](const Stmt *Inner) {
      return isBareRuntimeCall(Inner, Body);
    });
  const auto *Value = dyn_cast<Expr>(S);
  const StatusCall *Call =
      Value ? Body.statusCallAt(Value->IgnoreParenCasts()) : nullptr;
  return isa<NullStmt>(S) || (Call && setsLastError(*Call, Body.Unit) &&
                              !overwritesLastError(*Call->Call, Body));
}

/// Returns the statements after the run of bare runtime calls that \p First
/// begins.
static ArrayRef<Stmt *> statementsAfterRun(const Stmt &First,
                                           const FunctionBody &Body) {
  SmallVector<const Stmt *> Run = {&First};
  ArrayRef<Stmt *> Next;
  while (!Body.AfterRun.contains(Run.back())) {
    Next = nextStatements(*Run.back(), Body);
    if (Next.empty() || !llvm::all_of(Next, [&](const Stmt *S) {
          return isBareRuntimeCall(S, Body);
        }))
      break;
    Run.push_back(Next.back());
  }
  Next = Body.AfterRun.lookup_or(Run.back(), Next);
  for (const Stmt *S : Run)
    Body.AfterRun[S] = Next;
  return Next;
}

/// Whether the statement after \p Call, or after the run of calls that it is
/// part of, always reads the last error. Where that depends on other functions,
/// they are added to \p FindingClaim for the solver.
static bool isFollowedByRead(const StatusCall &Call, const FunctionBody &Body,
                             FactsBuilder &Facts, Claim &FindingClaim) {
  const Stmt &Statement = withWrappers(*Call.Use.User, Body.parents());
  for (const Stmt *Next :
       alwaysEvaluated(statementsAfterRun(Statement, Body), Body.Unit.AST)) {
    if (std::optional<Effect> CallEffect = effectOf(*Next, Body)) {
      if (CallEffect->Channel != ErrorChannel::Runtime)
        continue;
      if (CallEffect->Kind == Step::Raise || CallEffect->Kind == Step::Clear ||
          overwritesLastError(*Next, Body))
        return false;
      if (CallEffect->Kind != Step::Read && CallEffect->Kind != Step::Peek)
        continue;
      std::optional<PassedArgument> Passed =
          Facts.passedArgumentOf(useOf(cast<Expr>(*Next), Body.parents()));
      if (!Passed || FindingClaim.Node || FindingClaim.IgnoredArgument)
        return true;
      FindingClaim.IgnoredArgument = Passed;
    } else if (CallTargets Targets = targetsOf(*Next, Body.Unit);
               !Targets.MayBeSkipped) {
      for (const CallTarget &Target : Targets.Candidates)
        if (!Facts.isInert(Target))
          FindingClaim.UnlessReadBy.push_back(Facts.calleeFor(Target));
    }
  }
  return false;
}

/// Whether \p S runs only after a status has failed, as far as the branches
/// around it and before it in its block show.
static bool followsFailure(const Stmt &S, const FunctionBody &Body) {
  const Stmt *Child = &S;
  for (const Stmt *Parent; (Parent = Body.parents().getParent(Child));
       Child = Parent) {
    if (std::optional<Branching> Sides = branchingAt(*Parent);
        Sides && (Child == Sides->Then || Child == Sides->Else) &&
        failureCanGive(*Sides->Condition, Child == Sides->Then, Body))
      return true;
    if (const auto *Block = dyn_cast<CompoundStmt>(Parent))
      for (const Stmt *Earlier : llvm::make_range(
               Block->body_begin(), llvm::find(Block->body(), Child)))
        if (const auto *If = dyn_cast<IfStmt>(Earlier);
            If && If->getCond() &&
            isa_and_nonnull<ReturnStmt>(lastStatementOf(If->getThen())) &&
            failureCanGive(*If->getCond(), false, Body))
          return true;
  }
  // A function that is given a status is taken for a check's handler.
  return llvm::any_of(
      Body.Function.parameters(), [&](const ParmVarDecl *Parameter) {
        return Body.Unit.Statuses.libraryOf(Parameter->getType());
      });
}

/// Whether \p Call resets the device on the way from a failure to the program's
/// end, when nothing more can be done about a second failure.
static bool resetsBeforeExit(const StatusCall &Call, const FunctionBody &Body) {
  if (Call.CalleeRole != Role::ResetsDevice)
    return false;
  const Stmt &Statement = withWrappers(*Call.Use.User, Body.parents());
  for (ArrayRef<Stmt *> Next = nextStatements(Statement, Body); !Next.empty();
       Next = nextStatements(*Next.back(), Body)) {
    if (llvm::any_of(alwaysEvaluated(Next, Body.Unit.AST), [&](const Stmt *S) {
          return isCallThatNeverReturns(*S, Body.Unit.AST);
        }))
      return followsFailure(Statement, Body);
    if (!llvm::all_of(Next, llvm::IsaPred<Expr, DeclStmt, NullStmt>))
      break;
  }
  return false;
}

/// Whether \p Call only clears a failure that has been noticed, although its
/// result gets a name.
static bool clearsKnownFailure(const StatusCall &Call,
                               const FunctionBody &Body) {
  return Call.CalleeRole == Role::TakesLastError && Call.Use.Variable &&
         Body.mentionsOf(*Call.Use.Variable).empty() &&
         followsFailure(*Call.Call, Body);
}

/// Whether the callee of \p Call does nothing but return the status of a
/// runtime call, whose failure is then the last error too.
static bool wrapsRuntime(const StatusCall &Call, const UnitContext &Unit) {
  const FunctionDecl *Definition = nullptr;
  if (!Call.Lib->isRuntime() || !Call.Callee || isVirtualCall(*Call.Call) ||
      Unit.isLibraryFunction(*Call.Callee) || !Call.Callee->getBody(Definition))
    return false;
  const auto *Block = dyn_cast<CompoundStmt>(Definition->getBody());
  const auto *Return = Block && Block->size() == 1
                           ? dyn_cast<ReturnStmt>(Block->body_front())
                           : nullptr;
  if (!Return || !Return->getRetValue())
    return false;
  FunctionBody Callee(Unit, *Definition);
  const StatusCall *Inner =
      Callee.statusCallAt(&coreOf(*Return->getRetValue()));
  return Inner && setsLastError(*Inner, Unit);
}

bool mayBeCheckedNext(const StatusCall &Call, const FunctionBody &Body,
                      FactsBuilder &Facts) {
  Claim Unused;
  return Call.Lib->isRuntime() && Call.Use.Kind == UseKind::Discarded &&
         Call.Callee && !Body.Unit.isLibraryFunction(*Call.Callee) &&
         isFollowedByRead(Call, Body, Facts, Unused);
}

std::optional<UnresolvedCheck> unresolvedCheckOf(const StatusCall &Call,
                                                 const FunctionBody &Body) {
  if (!Body.Unit.Parse.LacksAHeader || Call.Use.Kind != UseKind::Discarded ||
      !setsLastError(Call, Body.Unit))
    return std::nullopt;
  // The limit keeps a generated run of calls from taking quadratic time.
  constexpr unsigned MaxRun = 50;
  const Stmt *Last = &withWrappers(*Call.Use.User, Body.parents());
  for (unsigned Count = 0; Count < MaxRun; ++Count) {
    if (auto Check = unresolvedCheckAfter(*Last, Body))
      return Check;
    ArrayRef<Stmt *> Next = nextStatements(*Last, Body);
    if (Next.empty() || !isBareRuntimeCall(Next.front(), Body))
      break;
    Last = Next.front();
  }
  return std::nullopt;
}

bool isLostWhenDropped(const StatusCall &Call, const FunctionBody &Body,
                       FactsBuilder &Facts, Claim &FindingClaim) {
  const UnitContext &Unit = Body.Unit;
  if (Call.CalleeRole == Role::Describes || Call.IsRepeated ||
      isInAssert(Call.Call->getEndLoc(), Unit.AST) ||
      passesStatusThrough(Call, Unit) || canOnlySucceed(Call, Unit) ||
      logsWhatItReturns(Call, Unit) || resetsBeforeExit(Call, Body) ||
      clearsKnownFailure(Call, Body) || unresolvedCheckOf(Call, Body))
    return false;
  return !(setsLastError(Call, Unit) || wrapsRuntime(Call, Unit)) ||
         !isFollowedByRead(Call, Body, Facts, FindingClaim);
}

} // namespace cutidy
