#include "checks/analysis/ControlFlow.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/ScopeExit.h"

using namespace clang;

namespace cutidy {

std::unique_ptr<CFG> buildControlFlow(const FunctionBody &Body) {
  ASTContext &AST = Body.Unit.AST;

  // A loop over a dependent range has no iterators yet, and Clang refuses the
  // whole function for it. Such loops get stand-ins while the graph is built.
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
  // Clang would crash on the fields of incomplete type that an error has left.
  const auto *Destructor = dyn_cast<CXXDestructorDecl>(&Body.Function);
  bool IsBroken = Destructor && Destructor->getParent()->isInvalidDecl();
  return CFG::buildCFG(IsBroken ? nullptr : &Body.Function,
                       Body.Function.getBody(), &AST, Options);
}

} // namespace cutidy
