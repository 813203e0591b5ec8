#include "checks/analysis/FailureBranches.h"
#include "checks/analysis/Branches.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/FailureTests.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace cutidy {

bool namesParticularStatus(const Stmt &S, const UnitContext &Unit) {
  return llvm::any_of(evaluatedStatements(S, Unit.AST), [&](const Stmt *Part) {
    const auto *Name = dyn_cast<DeclRefExpr>(Part);
    const auto *Constant =
        Name ? dyn_cast<EnumConstantDecl>(Name->getDecl()) : nullptr;
    return Constant && !isSuccessValue(Constant->getInitVal().getExtValue()) &&
           libraryOf(*Name, Unit);
  });
}

static bool hasLogicalOperator(const Expr &Condition, const ASTContext &AST) {
  return llvm::any_of(evaluatedStatements(Condition, AST), [](const Stmt *S) {
    const auto *Binary = dyn_cast<BinaryOperator>(S);
    return Binary && Binary->isLogicalOp();
  });
}

/// Finds the operand of `failed && more` or `succeeded || more` that is a test.
static std::optional<FailureTest> partialTestOf(const Expr &Condition,
                                                const FunctionBody &Body) {
  const auto *Chain = dyn_cast<BinaryOperator>(&coreOf(Condition));
  if (!Chain || !Chain->isLogicalOp())
    return std::nullopt;
  for (const Expr *Operand : {Chain->getLHS(), Chain->getRHS()}) {
    std::optional<FailureTest> Test = failureTestOf(*Operand, Body);
    if (!Test)
      Test = partialTestOf(*Operand, Body);
    if (Test && Test->FailedWhen == (Chain->getOpcode() == BO_LAnd))
      return Test;
  }
  return std::nullopt;
}

std::vector<FailureBranch> failureBranchesOf(const FunctionBody &Body) {
  std::vector<FailureBranch> Branches;
  llvm::DenseMap<const VarDecl *, const StatusCall *> Latest;
  auto NoteStore = [&](const Stmt *S) {
    if (const StatusCall *Call = Body.statusCallAt(S);
        Call && Call->Use.Variable)
      Latest[Call->Use.Variable] = Call;
    // The value, if it is a call, comes later in this order.
    else if (const auto *Assignment = dyn_cast<BinaryOperator>(S);
             Assignment && Assignment->getOpcode() == BO_Assign)
      Latest.erase(localNamedBy(*Assignment->getLHS()));
  };
  for (const Stmt *S : Body.Statements) {
    NoteStore(S);
    const auto *If = dyn_cast<IfStmt>(S);
    if (!If || !If->getCond())
      continue;
    std::optional<FailureTest> Whole = failureTestOf(*If->getCond(), Body);
    std::optional<FailureTest> Test =
        Whole ? Whole : partialTestOf(*If->getCond(), Body);
    if (!Test)
      continue;
    std::optional<Branching> Parts = branchingAt(*If);
    for (const Stmt *Part : Parts->Head)
      llvm::for_each(evaluatedStatements(*Part, Body.Unit.AST), NoteStore);
    const BinaryOperator *Assignment = asAssignment(*Test->Status);
    const VarDecl *Variable = localHolding(*Test->Status);
    const StatusCall *Call = Body.statusCallAt(
        Assignment ? &coreOf(*Assignment->getRHS()) : Test->Status);
    bool IsAlone = Whole && !hasLogicalOperator(*If->getCond(), Body.Unit.AST);
    Branches.push_back(
        {If, Test->Status, Variable, Call ? Call : Latest.lookup(Variable),
         Test->FailedWhen, IsAlone,
         IsAlone && !namesParticularStatus(*If->getCond(), Body.Unit)});
  }
  return Branches;
}

std::vector<const Stmt *> evaluatedOnFailure(const FailureBranch &Branch,
                                             const FunctionBody &Body) {
  std::vector<const Stmt *> All;
  for (const Stmt *S : statementsOnlyWhen(Branch.FailedWhen, *Branch.If, Body))
    llvm::append_range(All, evaluatedStatements(*S, Body.Unit.AST));
  return All;
}

bool mayTell(const Stmt &S, const FunctionBody &Body) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(&S))
    return Binary->isAssignmentOp() && !localNamedBy(*Binary->getLHS());
  if (const auto *Unary = dyn_cast<UnaryOperator>(&S))
    return Unary->isIncrementDecrementOp() &&
           !localNamedBy(*Unary->getSubExpr());
  const auto *Call = dyn_cast<CallExpr>(&S);
  if (!Call)
    return isa<CXXThrowExpr, RecoveryExpr, CXXNewExpr, AtomicExpr>(S);
  const FunctionDecl *Callee = Call->getDirectCallee();
  if (const StatusCall *Status = Body.statusCallAt(Call);
      Status && Status->CalleeRole == Role::TakesLastError)
    return false;
  return !Callee || !Callee->getIdentifier() ||
         !(soundsLikeRelease(Callee->getName()) ||
           Callee->getBuiltinID() == Builtin::BI__builtin_expect);
}

const Expr *stopThatEnds(const Stmt *Side, const ASTContext &AST) {
  const Stmt *Last = lastStatementOf(Side);
  while (Last && runsOnce(*Last, AST))
    Last = lastStatementOf(cast<DoStmt>(Last)->getBody());
  return Last && (isa<CXXThrowExpr>(Last) || isCallThatNeverReturns(*Last, AST))
             ? cast<Expr>(Last)
             : nullptr;
}

bool isSuccessfulExit(const Expr &Stop, const ASTContext &AST) {
  const auto *Exit = dyn_cast<CallExpr>(&Stop);
  return Exit && Exit->getNumArgs() == 1 &&
         constantOf(*Exit->getArg(0), AST) == 0;
}

} // namespace cutidy
