// The part of StepWriter that starts the paths on which something has failed.

#include "checks/analysis/Calls.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/errorchecks/BrokenChecks.h"
#include "checks/analysis/flow/FactsBuilder.h"
#include "checks/analysis/flow/StepWriter.h"

using namespace clang;

namespace cutidy {

const Expr *StepWriter::takeCallBehind(const Expr &Value) {
  const auto *Assignment = dyn_cast<BinaryOperator>(&Value);
  if (Assignment && !Assignment->isAssignmentOp())
    return nullptr;
  const Expr &Source = Assignment ? coreOf(*Assignment->getRHS()) : Value;
  if (isCall(Source, Unit.AST))
    return &Source;
  const VarDecl *Local = localHolding(Value);
  return Local ? std::exchange(UntestedCalls[Local], nullptr) : nullptr;
}

void StepWriter::addFailedCall(const Expr &Call) {
  const StatusCall *Status = Body.statusCallAt(&Call);
  bool IsUncleared = Uncleared.contains(&Call);
  CallTargets Targets = targetsOf(Call, Unit);
  unsigned Callee = IsUncleared && Targets.Candidates.size() == 1 &&
                            !Facts.isInert(Targets.Candidates.front())
                        ? Facts.calleeFor(Targets.Candidates.front())
                        : NoCallee;
  if (!Status && Callee == NoCallee)
    return;
  Sites[{&Call, Step::CallFails}] =
      add(Step::CallFails, Callee, Call.getBeginLoc());
  if (!Status || Status->CalleeRole == Role::Polls ||
      !(setsLastError(*Status, Unit) ||
        Status->CalleeRole == Role::PeeksLastError))
    return;
  // Nothing can go on after a kernel's fault. And a broken check is meant to
  // stop, as it does once it is mended.
  if (failsForGood(Status->Callee->getName()) ||
      (Status->Use.Receiver && overwritingWaitIn(*Status->Use.Receiver, Unit)))
    return;
  // If the error may be gone, a fix has to heed it, but no finding may rest on
  // it.
  if (IsUncleared)
    Sites[{&Call, Step::Tolerate}] = add(Step::Tolerate, 0, Call.getBeginLoc());
  else if (Status->Use.Kind == UseKind::Passed)
    add(Step::Tolerate, 0, Call.getBeginLoc());
}

void StepWriter::addFailure(const Expr &Status) {
  add(Step::Failure);
  if (const VarDecl *Local = localHolding(Status))
    if (std::optional<unsigned> TruthTest = Tests.truthTestOf(*Local))
      add(Step::AssumeTrue, *TruthTest);
  if (const Expr *Failed = takeCallBehind(Status))
    addFailedCall(*Failed);
}

void StepWriter::addRefusal(const Expr &Condition, bool Value) {
  auto [Tested, IsNegated] = Tests.operandOfTruthTest(Condition);
  if (!Tested || Value != IsNegated || Tested->getType().isNull() ||
      !(Tested->getType()->isBooleanType() ||
        Tested->getType()->isPointerType()))
    return;
  if (const Expr *Failed = takeCallBehind(*Tested))
    addFailedCall(*Failed);
}

} // namespace cutidy
