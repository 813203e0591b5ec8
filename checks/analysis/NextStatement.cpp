#include "checks/analysis/NextStatement.h"
#include "checks/analysis/Branches.h"
#include "checks/analysis/Calls.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cutidy {

/// Returns the statements after \p Child in \p Block.
static ArrayRef<Stmt *> statementsAfter(const Stmt &Child,
                                        const CompoundStmt &Block,
                                        const SourceManager &SM) {
  ArrayRef<Stmt *> Siblings(Block.body_begin(), Block.body_end());
  // A binary search by location avoids quadratic time in a block with thousands
  // of calls.
  SourceLocation ChildLoc = SM.getExpansionLoc(Child.getBeginLoc());
  const auto *SearchStart =
      llvm::partition_point(Siblings, [&](const Stmt *Sibling) {
        return SM.getExpansionLoc(Sibling->getBeginLoc()) < ChildLoc;
      });
  const auto *Found = std::find(SearchStart, Siblings.end(), &Child);
  if (Found == Siblings.end())
    Found = llvm::find(Siblings, &Child);
  return {Found + 1, Siblings.end()};
}

/// Returns the statement after \p Current, along with any further statements
/// from the same macro expansion.
static ArrayRef<Stmt *> nextStatements(const Stmt &Current,
                                       const FunctionBody &Body) {
  const SourceManager &SM = Body.Unit.SM;
  const Stmt *Child = &Current;
  while (const Stmt *Parent = Body.parents().getParent(Child)) {
    if (const auto *Block = dyn_cast<CompoundStmt>(Parent)) {
      ArrayRef<Stmt *> Rest = statementsAfter(*Child, *Block, SM)
                                  .drop_while(llvm::IsaPred<NullStmt>);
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

/// Appends the calls that run whenever \p S does.
static void addUnconditionalCalls(const Stmt &S, const ASTContext &AST,
                                  std::vector<const Expr *> &To) {
  SmallVector<const Stmt *, 4> Unconditional;
  if (const auto *If = dyn_cast<IfStmt>(&S))
    Unconditional = {If->getInit(), If->getConditionVariableDeclStmt(),
                     If->getCond()};
  else if (const auto *Switch = dyn_cast<SwitchStmt>(&S))
    Unconditional = {Switch->getInit(), Switch->getConditionVariableDeclStmt(),
                     Switch->getCond()};
  else if (const auto *Choice = dyn_cast<ConditionalOperator>(&S))
    Unconditional = {Choice->getCond()};
  else if (const auto *Binary = dyn_cast<BinaryOperator>(&S);
           Binary && Binary->isLogicalOp())
    Unconditional = {Binary->getLHS()};
  else if (const auto *Try = dyn_cast<CXXTryStmt>(&S))
    Unconditional = {Try->getTryBlock()};
  else if (!isa<ForStmt, WhileStmt, CXXForRangeStmt>(S))
    Unconditional = evaluatedChildren(S, AST);

  for (const Stmt *Child : Unconditional) {
    if (!Child)
      continue;
    addUnconditionalCalls(*Child, AST, To);
    if (isa<CompoundStmt>(S) && mayJump(*Child, AST))
      break;
  }
  if (isCall(S, AST))
    To.push_back(cast<Expr>(&S));
}

std::vector<const Expr *> callsOfNextStatement(const Stmt &Current,
                                               const FunctionBody &Body) {
  std::vector<const Expr *> Calls;
  for (const Stmt *Next : nextStatements(Current, Body))
    addUnconditionalCalls(*Next, Body.Unit.AST, Calls);
  return Calls;
}

} // namespace cutidy
