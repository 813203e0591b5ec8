#include "checks/analysis/ControlFlow.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/ScopeExit.h"

using namespace clang;

namespace cutidy {

std::unique_ptr<CFG> buildControlFlow(const FunctionBody &Body) {
  ASTContext &AST = Body.Unit.AST;

  // A loop over a dependent range has no iterators yet, so Clang refuses the
  // whole function. Give such loops placeholders while the CFG is built.
  SmallVector<CXXForRangeStmt *> Incomplete;
  for (const Stmt *S : Body.Statements)
    if (const auto *Loop = dyn_cast<CXXForRangeStmt>(S);
        Loop && !Loop->getInc())
      Incomplete.push_back(const_cast<CXXForRangeStmt *>(Loop));
  for (CXXForRangeStmt *Loop : Incomplete) {
    auto *Placeholder =
        new (AST) CXXScalarValueInitExpr(AST.BoolTy, nullptr, {});
    Loop->setBeginStmt(Loop->getRangeStmt());
    Loop->setEndStmt(Loop->getRangeStmt());
    Loop->setInc(Placeholder);
    Loop->setCond(new (AST) OpaqueValueExpr({}, AST.BoolTy, VK_PRValue));
  }
  llvm::scope_exit Restore([&] {
    for (CXXForRangeStmt *Loop : Incomplete) {
      Loop->setBeginStmt(nullptr);
      Loop->setEndStmt(nullptr);
      Loop->setInc(nullptr);
      Loop->setCond(nullptr);
    }
  });

  CFG::BuildOptions Options;
  Options.AddInitializers = true;
  Options.AddImplicitDtors = !Body.Function.isDependentContext();
  Options.setAllAlwaysAdd();
  // Clang would crash on the destructors of fields that an error has left with
  // an incomplete type. Without the declaration it does not add those.
  const auto *Destructor = dyn_cast<CXXDestructorDecl>(&Body.Function);
  bool IsBroken = Destructor && Destructor->getParent()->isInvalidDecl();
  return CFG::buildCFG(IsBroken ? nullptr : &Body.Function,
                       Body.Function.getBody(), &AST, Options);
}

} // namespace cutidy
