// Reports a second read of the last error, after the first has cleared it.

#include "checks/TidyCheck.h"
#include "checks/analysis/Branches.h"
#include "checks/analysis/CallTargets.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/FailureBranches.h"
#include "checks/analysis/FailureTests.h"
#include "checks/analysis/flow/FactsBuilder.h"
#include "checks/fixes/FixBuilder.h"

using namespace clang;

namespace cutidy {

/// Whether \p S can change the last error, or reads it.
static bool touchesLastError(const Stmt &S, const FunctionBody &Body) {
  const StatusCall *Call = Body.statusCallAt(&S);
  return Call ? Call->CalleeRole != Role::Describes
              : isLaunch(S, Body.Unit.AST);
}

static bool usesLastError(const StatusCall &Call, const FunctionBody &Body) {
  return Call.readsLastError() && !Call.Use.isUnused() &&
         (!Call.Use.Variable ||
          llvm::any_of(Body.mentionsOf(*Call.Use.Variable),
                       [&](const Expr *Name) {
                         return !useOf(*Name, Body.parents()).isUnused();
                       }));
}

/// Returns the call of cudaGetLastError whose result \p Status is, or null.
/// \p Latest is the last GPU call up to the end of the test.
static const StatusCall *lastErrorCallOf(const Expr &Status, const Stmt *Latest,
                                         const FunctionBody &Body) {
  const StatusCall *Call = Body.statusCallAt(Latest);
  if (!Call || Call->CalleeRole != Role::TakesLastError)
    return nullptr;
  const BinaryOperator *Assignment = asAssignment(Status);
  const Expr &Value = Assignment ? coreOf(*Assignment->getRHS()) : Status;
  return Call->Call == &Value || (Call->Use.Variable &&
                                  Call->Use.Variable == localNamedBy(Value))
             ? Call
             : nullptr;
}

namespace {
/// A read of the last error, and the call in the branch that leads to it.
struct SecondRead {
  const StatusCall *Read = nullptr;
  /// Null if the read is in the branch itself.
  const Expr *Via = nullptr;
};
} // namespace

/// Returns the first read of the last error in \p Branch or its callees.
/// Returns none if its result is unused, or if something before it can set a
/// new error.
static SecondRead firstReadIn(ArrayRef<const Stmt *> Branch,
                              const FunctionBody &Body, FactsBuilder &Facts,
                              unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 3;
  for (const Stmt *Statement : Branch) {
    SmallVector<std::pair<const Stmt *, CallTarget>, 1> MayUseGpu;
    for (const Stmt *S : evaluatedStatements(*Statement, Body.Unit.AST)) {
      if (touchesLastError(*S, Body)) {
        const StatusCall *Call = Body.statusCallAt(S);
        return {Call && usesLastError(*Call, Body) ? Call : nullptr};
      }
      for (const CallTarget &Target : targetsOf(*S, Body.Unit).Candidates)
        if (!Facts.isInert(Target))
          MayUseGpu.emplace_back(S, Target);
    }
    if (MayUseGpu.empty())
      continue;
    // A callee that is given the status does not rely on the last error.
    auto [Call, Target] = MayUseGpu.front();
    if (MayUseGpu.size() > 1 || Depth == MaxDepth || !isa<CallExpr>(Call) ||
        !Target.Function || Target.IsVirtual ||
        llvm::any_of(argumentsOf(*cast<Expr>(Call)), [&](const Expr *Argument) {
          return holdsStatus(coreOf(*Argument), Body);
        }))
      break;
    const FunctionBody *Callee = Facts.analysis().bodyOf(*Target.Function);
    if (!Callee)
      break;
    SmallVector<const Stmt *> Statements(
        Callee->Function.getBody()->children());
    return {firstReadIn(Statements, *Callee, Facts, Depth + 1).Read,
            cast<Expr>(Call)};
  }
  return {};
}

/// Returns the read that a function makes, in place of looking at the failed
/// status that \p First gives it.
static const StatusCall *readByReceiverOf(const StatusCall &First,
                                          Reporter &Out) {
  const FunctionBody *Callee =
      First.Use.Receiver ? Out.Analysis.bodyOf(*First.Use.Receiver) : nullptr;
  const ParmVarDecl *Given =
      Callee ? Callee->Function.getParamDecl(First.Use.Parameter) : nullptr;
  if (!Given || Callee->mentionsOf(*Given).size() != 1)
    return nullptr;
  for (const FailureBranch &Branch : failureBranchesOf(*Callee))
    if (Branch.Variable == Given)
      return firstReadIn(
                 statementsOnlyWhen(Branch.FailedWhen, *Branch.If, *Callee),
                 *Callee, Out.Facts)
          .Read;
  return nullptr;
}

static void reportHiddenRead(const Expr &Via, const StatusCall &Read,
                             const FunctionBody &Body, Reporter &Out) {
  const ASTContext &AST = Body.Unit.AST;
  if (Finding *Found = Out.report(
          Via, Body,
          "'" + calleeName(Via, AST) +
              "' finds \"no error\" here, as the error has been taken")) {
    Out.note(*Found, Read.Call->getBeginLoc(), "it asks again here");
    Found->Fixes.WhyNone = "the function has to use the status that failed";
  }
}

namespace {
class ClearedErrorCheck : public TidyCheck {
  void inspect(const FunctionBody &Body, Reporter &Out) const override;
};

void ClearedErrorCheck::inspect(const FunctionBody &Body, Reporter &Out) const {
  bool TakesError = false;
  for (const StatusCall &Call : Body.StatusCalls)
    if (Call.CalleeRole == Role::TakesLastError) {
      TakesError = true;
      if (const StatusCall *Read = readByReceiverOf(Call, Out))
        reportHiddenRead(*cast<Expr>(Call.Use.User), *Read, Body, Out);
    }
  if (!TakesError)
    return;
  const Stmt *Latest = nullptr;
  for (const Stmt *S : Body.Statements) {
    if (touchesLastError(*S, Body))
      Latest = S;
    std::optional<Branching> Branch = branchingAt(*S);
    if (!Branch)
      continue;
    std::optional<FailureTest> Test = failureTestOf(*Branch->Condition, Body);
    if (!Test)
      continue;
    const Stmt *Tested = Latest;
    for (const Stmt *Part : Branch->Head)
      for (const Stmt *Inner : evaluatedStatements(*Part, Body.Unit.AST))
        if (touchesLastError(*Inner, Body))
          Tested = Inner;
    const StatusCall *First = lastErrorCallOf(*Test->Status, Tested, Body);
    if (!First)
      continue;
    auto [Second, Via] = firstReadIn(
        statementsOnlyWhen(Test->FailedWhen, *S, Body), Body, Out.Facts);
    if (!Second || Second->IsRepeated)
      continue;
    if (Via) {
      // Code that also shows or returns the status has lost nothing.
      if (!First->Use.Variable ||
          llvm::none_of(statementsOnlyWhen(Test->FailedWhen, *S, Body),
                        [&](const Stmt *Part) {
                          return mentions(*Part, *First->Use.Variable,
                                          Body.Unit.AST);
                        }))
        reportHiddenRead(*Via, *Second, Body, Out);
    } else if (Finding *Found = Out.report(
                   *Second->Call, Body,
                   "'" + calleeName(*Second->Call, Body.Unit.AST) +
                       "' says \"no error\" here, as the error has been taken",
                   {}, [First, Second, &Body](FixBuilder &Fixes) {
                     return Fixes.keepLastError(*First, *Second, Body);
                   })) {
      Out.note(*Found, First->Call->getBeginLoc(), "this call took it");
    }
  }
}
} // namespace

const TidyCheck &clearedErrorCheck() {
  static const ClearedErrorCheck Check;
  return Check;
}

} // namespace cutidy
