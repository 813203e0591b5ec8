#include "checks/analysis/ControlFlow.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/ScopeExit.h"

using namespace clang;

namespace cutidy {

/// Clang takes the `default:` of a switch that names every enumerator for dead
/// code. Its author did not, and a launch there would go unreported.
static void reachDefaults(CFG &Graph) {
  for (CFGBlock *Block : Graph) {
    const auto *Switch =
        dyn_cast_or_null<SwitchStmt>(Block->getTerminatorStmt());
    if (!Switch || !Switch->isAllEnumCasesCovered())
      continue;
    // If the condition is a constant, the cases that it rules out are null.
    if (llvm::is_contained(llvm::drop_end(Block->succs()), nullptr))
      continue;
    CFGBlock::AdjacentBlock &Last = *Block->succ_rbegin();
    CFGBlock *Default = Last.getPossiblyUnreachableBlock();
    if (Default && isa_and_nonnull<DefaultStmt>(Default->getLabel()))
      Last = CFGBlock::AdjacentBlock(Default, /*IsReachable=*/true);
  }
}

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
  std::unique_ptr<CFG> Graph =
      CFG::buildCFG(IsBroken ? nullptr : &Body.Function,
                    Body.Function.getBody(), &AST, Options);
  if (Graph)
    reachDefaults(*Graph);
  return Graph;
}

} // namespace cutidy
