#include "checks/analysis/RepeatedCalls.h"
#include "checks/analysis/Branches.h"
#include "checks/analysis/ControlFlow.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/MapVector.h"

using namespace clang;

namespace cutidy {

namespace {

/// Answers whether one call can run after another without taking the back edge
/// of a loop.
class CallOrder {
public:
  explicit CallOrder(const FunctionBody &Body) : Cfg(buildControlFlow(Body)) {
    if (!Cfg)
      return;
    SmallVector<const CFGBlock *> Pending = {&Cfg->getEntry()};
    llvm::append_range(Pending, Cfg->try_blocks());
    llvm::SmallPtrSet<const CFGBlock *, 32> Visited;
    while (!Pending.empty()) {
      const CFGBlock *Block = Pending.pop_back_val();
      if (!Block || !Visited.insert(Block).second)
        continue;
      llvm::append_range(Pending, Block->succs());
      for (const CFGElement &Element : *Block)
        if (std::optional<CFGStmt> Statement = Element.getAs<CFGStmt>())
          Blocks[Statement->getStmt()] = Block;
    }
  }

  bool canFollow(const Stmt &First, const Stmt &Second) const {
    const CFGBlock *Goal = Blocks.lookup(&Second);
    SmallVector<const CFGBlock *> Pending = {Blocks.lookup(&First)};
    llvm::SmallPtrSet<const CFGBlock *, 16> Visited;
    while (Goal && !Pending.empty()) {
      const CFGBlock *Block = Pending.pop_back_val();
      if (Block == Goal)
        return true;
      if (!Block || !Visited.insert(Block).second)
        continue;
      // Clang numbers blocks from the end of the function, so a forward edge
      // leads to a lower ID.
      for (const CFGBlock *Next : Block->succs())
        if (Next && Next->getBlockID() < Block->getBlockID() &&
            Next->getBlockID() >= Goal->getBlockID())
          Pending.push_back(Next);
    }
    return false;
  }

private:
  std::unique_ptr<CFG> Cfg;
  llvm::DenseMap<const Stmt *, const CFGBlock *> Blocks;
};

} // namespace

/// Returns the innermost loop that can repeat \p S, or null.
static const Stmt *loopAround(const Stmt &S, const FunctionBody &Body) {
  const Stmt *Child = &S;
  for (const Stmt *Parent; (Parent = Body.parents().getParent(Child));
       Child = Parent) {
    const auto *For = dyn_cast<ForStmt>(Parent);
    if (For ? For->getInit() != Child
            : isa<WhileStmt, DoStmt, CXXForRangeStmt>(Parent) &&
                  !runsOnce(*Parent, Body.Unit.AST))
      return Parent;
  }
  return nullptr;
}

void markRepeatedCalls(FunctionBody &Body) {
  const SourceManager &SM = Body.Unit.SM;
  // Group the copies by where their closing parenthesis is written.
  llvm::MapVector<SourceLocation, SmallVector<StatusCall *, 2>> Copies;
  for (StatusCall &Call : Body.StatusCalls)
    if (SourceLocation End = Call.Call->getEndLoc();
        End.isMacroID() && SM.isMacroArgExpansion(End))
      Copies[SM.getTopMacroCallerLoc(End)].push_back(&Call);

  std::optional<CallOrder> Order;
  for (auto &[WrittenLoc, Calls] : Copies) {
    if (Calls.size() < 2)
      continue;
    if (!Order)
      Order.emplace(Body);
    const Expr *Repetition = nullptr;
    auto *First = llvm::find_if(Calls, [&](const StatusCall *Copy) {
      // A copy in a loop of its own is a retry.
      for (const StatusCall *Other : Calls)
        if (Other > Copy && Order->canFollow(*Copy->Call, *Other->Call) &&
            loopAround(*Copy->Call, Body) == loopAround(*Other->Call, Body)) {
          Repetition = Other->Call;
          return true;
        }
      return false;
    });
    if (!Repetition)
      continue;
    (*First)->Repetition = Repetition;
    for (StatusCall *Call : Calls)
      Call->IsRepeated = true;
  }
}

} // namespace cutidy
