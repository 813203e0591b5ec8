#include "checks/analysis/NextStatement.h"
#include "checks/analysis/Branches.h"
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

ArrayRef<Stmt *> nextStatements(const Stmt &Current, const FunctionBody &Body) {
  const SourceManager &SM = Body.Unit.SM;
  const Stmt *Child = &Current;
  while (const Stmt *Parent = Body.parents().getParent(Child)) {
    if (const auto *Block = dyn_cast<CompoundStmt>(Parent)) {
      ArrayRef<Stmt *> Rest = statementsAfter(*Child, *Block, SM)
                                  .drop_while(llvm::IsaPred<NullStmt>);
      if (!Rest.empty())
        return Rest.take_while([&](const Stmt *S) {
          return SM.getFileLoc(S->getBeginLoc()) ==
                 SM.getFileLoc(Rest.front()->getBeginLoc());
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

static void addAlwaysEvaluated(const Stmt &S, const ASTContext &AST,
                               std::vector<const Stmt *> &To) {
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
    addAlwaysEvaluated(*Child, AST, To);
    if (isa<CompoundStmt>(S) && mayJump(*Child, AST))
      break;
  }
  To.push_back(&S);
}

std::vector<const Stmt *> alwaysEvaluated(ArrayRef<Stmt *> Statements,
                                          const ASTContext &AST) {
  std::vector<const Stmt *> Evaluated;
  for (const Stmt *S : Statements)
    addAlwaysEvaluated(*S, AST, Evaluated);
  return Evaluated;
}

const BinaryOperator *overwriteOf(const ParmVarDecl &Parameter,
                                  const FunctionBody &Body) {
  if (Body.valuesOf(Parameter).empty())
    return nullptr;
  for (const Stmt *S : alwaysEvaluated(Body.Function.getBody(), Body.Unit.AST))
    if (const auto *Assignment = dyn_cast<BinaryOperator>(S);
        Assignment && Assignment->getOpcode() == BO_Assign &&
        localNamedBy(*Assignment->getLHS()) == &Parameter)
      return Assignment;
  return nullptr;
}

} // namespace cutidy
