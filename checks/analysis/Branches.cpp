#include "checks/analysis/Branches.h"
#include "checks/analysis/Expressions.h"

using namespace clang;

namespace cutidy {

std::optional<Branching> branchingAt(const Stmt &S) {
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&S))
    return Branching{Choice->getCond(),
                     {Choice->getCond()},
                     Choice->getTrueExpr(),
                     Choice->getFalseExpr()};
  const auto *If = dyn_cast<IfStmt>(&S);
  if (!If || !If->getCond())
    return std::nullopt;
  Branching Found{
      If->getCond(),
      {If->getInit(), If->getConditionVariableDeclStmt(), If->getCond()},
      If->getThen(),
      If->getElse()};
  llvm::erase(Found.Head, nullptr);
  return Found;
}

bool runsOnce(const Stmt &S, const ASTContext &AST) {
  const auto *Loop = dyn_cast<DoStmt>(&S);
  return Loop && constantOf(*Loop->getCond(), AST) == 0;
}

/// Appends \p S to \p To or, if it is a block, the statements in it.
static void flattenBlocks(const Stmt *S, const ASTContext &AST,
                          std::vector<const Stmt *> &To) {
  if (const auto *Block = dyn_cast_or_null<CompoundStmt>(S))
    for (const Stmt *Child : Block->body())
      flattenBlocks(Child, AST, To);
  else if (S && runsOnce(*S, AST))
    flattenBlocks(cast<DoStmt>(S)->getBody(), AST, To);
  else if (S)
    To.push_back(S);
}

std::vector<const Stmt *> statementsOnlyWhen(bool Value, const Stmt &Choice,
                                             const FunctionBody &Body) {
  const ASTContext &AST = Body.Unit.AST;
  Branching Sides = *branchingAt(Choice);
  std::vector<const Stmt *> Taken, Other;
  flattenBlocks(Value ? Sides.Then : Sides.Else, AST, Taken);
  flattenBlocks(Value ? Sides.Else : Sides.Then, AST, Other);
  const auto *Block =
      dyn_cast_or_null<CompoundStmt>(Body.parents().getParent(&Choice));
  if (!Taken.empty() || !Block || Other.empty() ||
      !isa<ReturnStmt, ContinueStmt, BreakStmt>(Other.back()))
    return Taken;
  for (const auto *Next = llvm::find(Block->body(), &Choice) + 1;
       Next != Block->body_end() && !isa<LabelStmt, SwitchCase>(*Next); ++Next)
    flattenBlocks(*Next, AST, Taken);
  return Taken;
}

bool isInDeadBranch(const Stmt &S, const FunctionBody &Body) {
  const Stmt *Child = &S;
  for (const Stmt *Parent; (Parent = Body.parents().getParent(Child));
       Child = Parent)
    if (std::optional<Branching> Sides = branchingAt(*Parent))
      if (std::optional<int64_t> Value =
              constantOf(*Sides->Condition, Body.Unit.AST);
          Value && Child == (*Value ? Sides->Else : Sides->Then))
        return true;
  return false;
}

} // namespace cutidy
