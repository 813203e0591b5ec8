#include "checks/analysis/errorchecks/BrokenChecks.h"
#include "checks/analysis/FunctionBody.h"

using namespace clang;

namespace cutidy {

static const FunctionDecl *calleeIn(const Expr &Value) {
  const auto *Call = dyn_cast<CallExpr>(Value.IgnoreParenImpCasts());
  return Call ? Call->getDirectCallee() : nullptr;
}

bool waitsForAllWork(const FunctionDecl *Function) {
  return roleOf(Function) == Role::Synchronizes && Function->param_empty();
}

bool isLastError(const Expr &Value) {
  const auto *Default = dyn_cast<CXXDefaultArgExpr>(&Value);
  return readsLastError(
      roleOf(calleeIn(Default ? *Default->getExpr() : Value)));
}

const BinaryOperator *overwritingWaitIn(const FunctionDecl &Function,
                                        const UnitContext &Unit) {
  const FunctionDecl *Definition = nullptr;
  const auto *Block =
      dyn_cast_or_null<CompoundStmt>(Function.getBody(Definition));
  if (!Block || Definition->param_empty() ||
      !Unit.isProjectCode(Block->getBeginLoc()))
    return nullptr;
  const ParmVarDecl *Status = Definition->getParamDecl(0);
  // A reference is how a function hands its own result back.
  if (Status->getType()->isReferenceType() ||
      Unit.Statuses.libraryOf(Status->getType()) != &Unit.Gpu.Runtime)
    return nullptr;
  auto IsStatus = [&](const Stmt *S) {
    const auto *Name = dyn_cast<DeclRefExpr>(S);
    return Name && Name->getDecl() == Status;
  };
  for (const Stmt *S : Block->body()) {
    if (llvm::none_of(evaluatedStatements(*S, Unit.AST), IsStatus))
      continue;
    const auto *Assignment = dyn_cast<BinaryOperator>(S);
    return Assignment && Assignment->getOpcode() == BO_Assign &&
                   IsStatus(Assignment->getLHS()) &&
                   waitsForAllWork(calleeIn(*Assignment->getRHS()))
               ? Assignment
               : nullptr;
  }
  return nullptr;
}

} // namespace cutidy
