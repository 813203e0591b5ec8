#include "checks/analysis/SwallowedFailures.h"
#include "checks/analysis/BrokenCode.h"
#include "checks/analysis/ControlFlow.h"
#include "checks/analysis/Effects.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/FailureTests.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace cutidy {

SmallVector<const CFGBlock *, 2>
SwallowedFailures::successorsOnSuccess(const CFGBlock &Block) const {
  std::optional<FailureTest> Test;
  if (Block.succ_size() == 2 && Block.getLastCondition() &&
      !isa_and_nonnull<SwitchStmt>(Block.getTerminatorStmt()))
    Test = failureTestOf(*Block.getLastCondition(), Body);
  SmallVector<const CFGBlock *, 2> Successors;
  for (auto [Index, Next] : llvm::enumerate(Block.succs()))
    if (Next && !(Test && Test->FailedWhen == (Index == 0)))
      Successors.push_back(Next);
  return Successors;
}

void SwallowedFailures::buildGraph() {
  if (std::exchange(HasGraph, true) ||
      hasUnresolvedCode(*Body.Function.getBody(), Body))
    return;
  Graph = buildControlFlow(Body);
  if (!Graph)
    return;
  for (const CFGBlock *Block : *Graph)
    Tests[Block->getTerminatorStmt()] = Block;
  IsOnSuccess.resize(Graph->getNumBlockIDs());
  SmallVector<const CFGBlock *> Pending = {&Graph->getEntry()};
  while (!Pending.empty())
    if (const CFGBlock *Block = Pending.pop_back_val();
        !IsOnSuccess[Block->getBlockID()]) {
      IsOnSuccess.set(Block->getBlockID());
      Pending.append(successorsOnSuccess(*Block));
    }
}

/// Whether \p S keeps the success from being the only thing that a caller or a
/// user sees. With \p IsShared, the success path has it too.
static bool breaksSilence(const Stmt &S, bool IsShared,
                          const FailureBranch &Branch,
                          const FunctionBody &Body) {
  if (const auto *Return = dyn_cast<ReturnStmt>(&S))
    return !Return->getRetValue() ||
           constantOf(*Return->getRetValue(), Body.Unit.AST) != 0;
  if (const auto *Name = dyn_cast<DeclRefExpr>(&S))
    return Branch.Variable && Name->getDecl() == Branch.Variable;
  // Even a local can choose a fallback.
  const auto *Binary = dyn_cast<BinaryOperator>(&S);
  return &S == Branch.Call->Call ||
         (!IsShared &&
          (mayTell(S, Body) || (Binary && Binary->isAssignmentOp())));
}

const ReturnStmt *
SwallowedFailures::silentReturnAfter(const FailureBranch &Branch) {
  // This keeps the time linear. A longer way is no clean-up, but other work.
  constexpr size_t MaxBlocks = 64;
  // Without a branch of its own, the failure only skips optional work.
  if (!Body.Unit.Statuses.libraryOf(Body.Function.getReturnType()) ||
      !Branch.side(/*Failed=*/true) ||
      llvm::any_of(evaluatedOnFailure(Branch, Body), [&](const Stmt *S) {
        return breaksSilence(*S, /*IsShared=*/false, Branch, Body);
      }))
    return nullptr;
  buildGraph();
  const CFGBlock *Test = Tests.lookup(Branch.If);
  if (!Test || Test->succ_size() != 2 ||
      !Test->succ_begin()[!Branch.FailedWhen])
    return nullptr;
  llvm::SmallSetVector<const CFGBlock *, 8> Reached;
  Reached.insert(Test->succ_begin()[!Branch.FailedWhen]);
  const ReturnStmt *Found = nullptr;
  for (size_t I = 0; I < Reached.size(); ++I) {
    if (I == MaxBlocks)
      return nullptr;
    for (const CFGElement &Element : *Reached[I]) {
      std::optional<CFGStmt> Statement = Element.getAs<CFGStmt>();
      if (!Statement)
        continue;
      if (breaksSilence(*Statement->getStmt(),
                        IsOnSuccess[Reached[I]->getBlockID()], Branch, Body))
        return nullptr;
      if (const auto *Return = dyn_cast<ReturnStmt>(Statement->getStmt()))
        Found = Return;
    }
    Reached.insert_range(successorsOnSuccess(*Reached[I]));
  }
  return Found;
}

/// Whether \p Side is written as `;` or `{}`, with not even a comment in it. A
/// macro or an #if that leaves it empty in this build does not count.
static bool isWrittenEmpty(const Stmt *Side, const UnitContext &Unit) {
  const auto *Block = dyn_cast_or_null<CompoundStmt>(Side);
  const auto *Null = dyn_cast_or_null<NullStmt>(Side);
  if (Block ? !Block->body_empty() : !Null || Null->hasLeadingEmptyMacro())
    return false;
  auto [File, Begin] = Unit.SM.getDecomposedSpellingLoc(Side->getBeginLoc());
  StringRef Text = Unit.SM.getBufferData(File);
  return Block ? Text.drop_front(Begin + 1).ltrim(" \t\r\n\\").starts_with("}")
               : Text.take_front(Begin).rtrim().ends_with(")");
}

/// Whether other code looks at the status before the variable gets another.
static bool isReadElsewhere(const FailureBranch &Branch,
                            const FunctionBody &Body) {
  if (!Branch.Variable)
    return false;
  const SourceManager &SM = Body.Unit.SM;
  ArrayRef<const DeclRefExpr *> Mentions = Body.mentionsOf(*Branch.Variable);
  const auto *Name = llvm::partition_point(Mentions, [&](const Expr *Mention) {
    return SM.isBeforeInTranslationUnit(Mention->getExprLoc(),
                                        Branch.Call->Call->getEndLoc());
  });
  for (; Name != Mentions.end(); ++Name) {
    const auto *Assignment =
        dyn_cast_or_null<BinaryOperator>(Body.parents().getParent(*Name));
    if (*Name != Branch.Status)
      return !Assignment || Assignment->getOpcode() != BO_Assign;
  }
  return lastDroppedUse(*Branch.Variable, Body).isValid();
}

const Stmt *SwallowedFailures::placeOf(const FailureBranch &Branch) {
  const StatusCall *Call = Branch.Call;
  // A receiver may have told of the failure already.
  if (!Call || !Branch.IsComplete || failsRoutinely(*Call) ||
      Call->Use.Kind == UseKind::Passed)
    return nullptr;
  const Stmt *Side = Branch.side(/*Failed=*/true);
  if (isWrittenEmpty(Side, Body.Unit)) {
    bool OnlyClears =
        Call->CalleeRole == Role::TakesLastError && Body.Launches.empty();
    return OnlyClears || isReadElsewhere(Branch, Body) ? nullptr : Side;
  }
  // A function of the project may fail to say "not found", and to return
  // success in so many words then accepts that answer.
  if (isa_and_nonnull<ReturnStmt>(lastStatementOf(Side)) &&
      !(Call->Callee && Body.Unit.isLibraryFunction(*Call->Callee)))
    return nullptr;
  return silentReturnAfter(Branch);
}

} // namespace cutidy
