#include "checks/analysis/LoggingWrappers.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/FailureBranches.h"
#include "checks/analysis/NextStatement.h"
#include "clang/AST/Expr.h"

using namespace clang;

namespace cutidy {

/// Whether \p Side always gives some text to a function.
static bool showsText(const Stmt *Side, const FunctionBody &Body) {
  return Side &&
         llvm::any_of(alwaysEvaluated(const_cast<Stmt *>(Side), Body.Unit.AST),
                      [&](const Stmt *S) {
                        return isa<CallExpr>(S) && mayTell(*S, Body) &&
                               llvm::any_of(
                                   evaluatedStatements(*S, Body.Unit.AST),
                                   llvm::IsaPred<StringLiteral>);
                      });
}

bool logsWhatItReturns(const StatusCall &Call, const UnitContext &Unit) {
  const FunctionDecl *Defined = nullptr;
  if (!Call.Callee || isVirtualCall(*Call.Call) ||
      !Call.Callee->getBody(Defined) || Unit.isLibraryFunction(*Defined))
    return false;
  // The test has to be the last thing before the only return.
  const auto *Block = dyn_cast<CompoundStmt>(Defined->getBody());
  const auto *Return = Block && Block->size() > 1
                           ? dyn_cast<ReturnStmt>(Block->body_back())
                           : nullptr;
  if (!Return || !Return->getRetValue() || !isa<IfStmt>(Block->body_end()[-2]))
    return false;
  FunctionBody Callee(Unit, *Defined);
  const VarDecl *Status = localNamedBy(*Return->getRetValue());
  return Status &&
         llvm::any_of(failureBranchesOf(Callee),
                      [&](const FailureBranch &Branch) {
                        return Branch.If == Block->body_end()[-2] &&
                               Branch.Variable == Status && Branch.IsComplete &&
                               showsText(Branch.side(true), Callee);
                      }) &&
         llvm::count_if(Callee.Statements, llvm::IsaPred<ReturnStmt>) == 1;
}

} // namespace cutidy
