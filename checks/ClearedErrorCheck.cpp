// Reports a second read of the last error, after the first has cleared it.

#include "checks/TidyCheck.h"
#include "checks/analysis/Branches.h"
#include "checks/analysis/CallTargets.h"
#include "checks/analysis/Calls.h"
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

/// Returns the call of cudaGetLastError whose result \p Status is, or null.
/// \p Latest is the last GPU call up to the end of the test.
static const StatusCall *lastErrorCallOf(const Expr &Status, const Stmt *Latest,
                                         const FunctionBody &Body) {
  const StatusCall *Call = Body.statusCallAt(Latest);
  if (!Call || Call->CalleeRole != Role::TakesLastError)
    return nullptr;
  const auto *Assignment = dyn_cast<BinaryOperator>(&Status);
  const Expr &Value = Assignment ? coreOf(*Assignment->getRHS()) : Status;
  return Call->Call == &Value || (Call->Use.Variable &&
                                  Call->Use.Variable == localNamedBy(Value))
             ? Call
             : nullptr;
}

/// Returns the first read of the last error in \p Branch. Returns null if its
/// result is unused, or if something before it can set a new error.
static const StatusCall *firstReadIn(ArrayRef<const Stmt *> Branch,
                                     const FunctionBody &Body,
                                     FactsBuilder &Facts) {
  for (const Stmt *Statement : Branch) {
    bool MayUseGpu = false;
    for (const Stmt *S : evaluatedStatements(*Statement, Body.Unit.AST)) {
      if (touchesLastError(*S, Body)) {
        const StatusCall *Call = Body.statusCallAt(S);
        bool Reads = Call &&
                     (Call->CalleeRole == Role::TakesLastError ||
                      Call->CalleeRole == Role::PeeksLastError) &&
                     Call->Use.Kind != UseKind::Discarded &&
                     Call->Use.Kind != UseKind::Dismissed;
        return Reads ? Call : nullptr;
      }
      for (const CallTarget &Target : targetsOf(*S, Body.Unit).Candidates)
        MayUseGpu |= !Facts.isInert(Target);
    }
    if (MayUseGpu)
      break;
  }
  return nullptr;
}

namespace {
class ClearedErrorCheck : public TidyCheck {
  void inspect(const FunctionBody &Body, Reporter &Out) const override;
};
} // namespace

void ClearedErrorCheck::inspect(const FunctionBody &Body, Reporter &Out) const {
  if (llvm::none_of(Body.StatusCalls, [](const StatusCall &Call) {
        return Call.CalleeRole == Role::TakesLastError;
      }))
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
    const StatusCall *Second =
        First ? firstReadIn(statementsOnlyWhen(Test->FailedWhen, *S, Body),
                            Body, Out.Facts)
              : nullptr;
    if (!Second || Second->IsRepeated)
      continue;
    if (Finding *Found = Out.report(
            *Second->Call, Body,
            "'" + calleeName(*Second->Call, Body.Unit.AST) +
                "' says \"no error\" here, as the error has been taken",
            {}, [First, Second, &Body](FixBuilder &Fixes) {
              return Fixes.keepLastError(*First, *Second, Body);
            }))
      Out.note(*Found, First->Call->getBeginLoc(), "this call took it");
  }
}

const TidyCheck &clearedErrorCheck() {
  static const ClearedErrorCheck Check;
  return Check;
}

} // namespace cutidy
