#include "checks/analysis/NextStatement.h"
#include "checks/analysis/Branches.h"
#include "checks/analysis/Calls.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cutidy {

/// The statements after \p Child in \p Block.
static ArrayRef<Stmt *> followersOf(const Stmt &Child,
                                    const CompoundStmt &Block,
                                    const SourceManager &SM) {
  ArrayRef<Stmt *> Siblings(Block.body_begin(), Block.body_end());
  // A search by place keeps a block of thousands of calls linear.
  SourceLocation Place = SM.getExpansionLoc(Child.getBeginLoc());
  const auto *Near = llvm::partition_point(Siblings, [&](const Stmt *Sibling) {
    return SM.getExpansionLoc(Sibling->getBeginLoc()) < Place;
  });
  const auto *Found = std::find(Near, Siblings.end(), &Child);
  if (Found == Siblings.end())
    Found = llvm::find(Siblings, &Child);
  return {Found + 1, Siblings.end()};
}

/// The next statement, and those after it that the same macro gives.
static ArrayRef<Stmt *> nextAfter(const Stmt &Current,
                                  const FunctionBody &Body) {
  const SourceManager &SM = Body.Unit.SM;
  const Stmt *Child = &Current;
  while (const Stmt *Parent = Body.parents().getParent(Child)) {
    if (const auto *Block = dyn_cast<CompoundStmt>(Parent)) {
      ArrayRef<Stmt *> Rest =
          followersOf(*Child, *Block, SM).drop_while(llvm::IsaPred<NullStmt>);
      if (!Rest.empty())
        return Rest.take_while([&](const Stmt *S) {
          return SM.getExpansionLoc(S->getBeginLoc()) ==
                 SM.getExpansionLoc(Rest.front()->getBeginLoc());
        });
    } else if (const auto *If = dyn_cast<IfStmt>(Parent)) {
      if (If->getInit() == Child)
        break;
    } else if (!isa<SwitchCase, LabelStmt, AttributedStmt>(Parent) &&
               !runsOnce(*Parent, Body.Unit.AST)) {
      break;
    }
    Child = Parent;
  }
  return {};
}

static bool mayJump(const Stmt &S, const ASTContext &AST) {
  return llvm::any_of(
      evaluatedStatements(S, AST),
      llvm::IsaPred<ReturnStmt, GotoStmt, BreakStmt, ContinueStmt>);
}

static void addSureCalls(const Stmt &S, const ASTContext &AST,
                         std::vector<const Expr *> &To) {
  SmallVector<const Stmt *, 4> Sure;
  if (const auto *If = dyn_cast<IfStmt>(&S))
    Sure = {If->getInit(), If->getConditionVariableDeclStmt(), If->getCond()};
  else if (const auto *Switch = dyn_cast<SwitchStmt>(&S))
    Sure = {Switch->getInit(), Switch->getConditionVariableDeclStmt(),
            Switch->getCond()};
  else if (const auto *Choice = dyn_cast<ConditionalOperator>(&S))
    Sure = {Choice->getCond()};
  else if (const auto *Binary = dyn_cast<BinaryOperator>(&S);
           Binary && Binary->isLogicalOp())
    Sure = {Binary->getLHS()};
  else if (const auto *Try = dyn_cast<CXXTryStmt>(&S))
    Sure = {Try->getTryBlock()};
  else if (!isa<ForStmt, WhileStmt, CXXForRangeStmt>(S))
    Sure = evaluatedChildren(S, AST);

  for (const Stmt *Child : Sure) {
    if (!Child)
      continue;
    addSureCalls(*Child, AST, To);
    if (isa<CompoundStmt>(S) && mayJump(*Child, AST))
      break;
  }
  if (isCall(S, AST))
    To.push_back(cast<Expr>(&S));
}

std::vector<const Expr *> callsOfNextStatement(const Stmt &Current,
                                               const FunctionBody &Body) {
  std::vector<const Expr *> Calls;
  for (const Stmt *Next : nextAfter(Current, Body))
    addSureCalls(*Next, Body.Unit.AST, Calls);
  return Calls;
}

} // namespace cutidy
