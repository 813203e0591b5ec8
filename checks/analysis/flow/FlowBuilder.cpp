#include "checks/analysis/flow/FlowBuilder.h"
#include "checks/analysis/ControlFlow.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/FailureTests.h"
#include "checks/analysis/Waits.h"
#include "checks/analysis/flow/ParallelRegions.h"
#include "checks/analysis/flow/StepWriter.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace cutidy {
namespace {

/// Translates the blocks and edges of Clang's CFG, and leaves the statements in
/// the blocks to a StepWriter.
class FlowBuilder {
public:
  FlowBuilder(const FunctionBody &Body, FactsBuilder &Facts)
      : Body(Body), Tests(Body), Steps(Body, Facts, Tests, Graph) {}

  FlowSites build(FunctionFacts &Function);

private:
  FlowSites finish(ArrayRef<unsigned> Entries, FunctionFacts &Function);
  void numberConditions(const CFG &Cfg);
  void addBlock(const CFGBlock &Block);
  void connectTo(const CFGBlock &Block);
  bool enterLoop(const CFGBlock &From, const CFGBlock &Head);
  void addEdgeSteps(const CFGBlock &From, const CFGBlock &To, bool IsTrueSide);

  const FunctionBody &Body;
  Conditions Tests;
  GraphWriter Graph;
  StepWriter Steps;
  /// These two are indexed by block ID. They hold the first node of a block
  /// that has been added, and the nodes that lead to one that has not.
  std::vector<std::optional<unsigned>> FirstNodes;
  std::vector<SmallVector<unsigned, 2>> PendingEdges;
  llvm::DenseMap<const CFGBlock *, Conditions::FirstIteration> FirstIterations;
};

/// What the branch at the end of a block tests.
struct BlockTest {
  const Expr *Condition = nullptr;
  bool IsNegated = false;
  /// Whether the block only joins the paths through `a && b` or `a || b`. Clang
  /// makes such a block under a `!` and for the condition of a `do` loop.
  /// Condition is then the last operand, since the edges that short-circuit are
  /// redirected past the block.
  bool JoinsChain = false;
};
} // namespace

static const BinaryOperator *asLogical(const Stmt *S) {
  const auto *Binary = dyn_cast_or_null<BinaryOperator>(S);
  return Binary && Binary->isLogicalOp() ? Binary : nullptr;
}

static BlockTest testAtEndOf(const CFGBlock &Block) {
  if (Block.succ_size() != 2 || !Block.getLastCondition() ||
      isa_and_nonnull<SwitchStmt, CXXTryStmt>(Block.getTerminatorStmt()))
    return {};
  BlockTest Inner{&coreOf(*Block.getLastCondition()), false, true};
  while (const auto *Not = dyn_cast<UnaryOperator>(Inner.Condition)) {
    if (Not->getOpcode() != UO_LNot)
      break;
    Inner = {&coreOf(*Not->getSubExpr()), !Inner.IsNegated, true};
  }
  std::optional<CFGStmt> First = Block.front().getAs<CFGStmt>();
  if (!asLogical(Inner.Condition) || !First ||
      First->getStmt() != Inner.Condition)
    return {Block.getLastCondition()};
  while (const BinaryOperator *Chain = asLogical(Inner.Condition))
    Inner.Condition = Chain->getRHS()->IgnoreParens();
  return Inner;
}

/// Whether \p Loop can raise or read a last error, itself or through a call.
static bool mayTouchLastError(const Stmt &Loop, const FunctionBody &Body) {
  return llvm::any_of(
      evaluatedStatements(Loop, Body.Unit.AST), [&](const Stmt *S) {
        if (std::optional<Effect> StmtEffect = effectOf(*S, Body))
          return llvm::is_contained({Step::Raise, Step::Read, Step::Peek},
                                    StmtEffect->Kind);
        return !targetsOf(*S, Body.Unit).Candidates.empty();
      });
}

/// This runs before any step is added, because a write to a variable must
/// invalidate every condition that reads it, including later ones.
void FlowBuilder::numberConditions(const CFG &Cfg) {
  for (const CFGBlock *Block : Cfg) {
    if (const Expr *Condition = testAtEndOf(*Block).Condition)
      Tests.add(*Condition);
    if (const Stmt *Loop = Block->getTerminatorStmt();
        isa_and_nonnull<ForStmt, CXXForRangeStmt>(Loop) &&
        mayTouchLastError(*Loop, Body))
      if (auto First = Tests.addFirstIteration(*Loop))
        FirstIterations[Block] = *First;
  }
  Steps.numberIndirectConditions();
}

FlowSites FlowBuilder::build(FunctionFacts &Function) {
  SmallVector<unsigned> Entries = {Steps.add(Step::Pass)};
  std::unique_ptr<CFG> Cfg = buildControlFlow(Body);
  Steps.addDroppedCheck(Body.Function.getBeginLoc());
  if (!Cfg) {
    // Clang refuses a few broken functions. Their statements in source order
    // are then the best guess at a path.
    for (const Stmt *S : Body.Statements)
      if (std::optional<Effect> Does = effectOf(*S, Body);
          !Does || Does->Kind != Step::Stop)
        Steps.addStatement(*S);
    Steps.add(Step::Return);
    return finish(Entries, Function);
  }
  numberConditions(*Cfg);
  FirstNodes.resize(Cfg->getNumBlockIDs());
  PendingEdges.resize(Cfg->getNumBlockIDs());
  PendingEdges[Cfg->getEntry().getBlockID()] = Graph.OpenEnds;
  // Clang numbers blocks from the end of the function.
  for (const CFGBlock *Block : llvm::reverse(*Cfg)) {
    Graph.OpenEnds = PendingEdges[Block->getBlockID()];
    FirstNodes[Block->getBlockID()] = Steps.add(Step::Pass);
    if (const auto *Catch = dyn_cast_or_null<CXXCatchStmt>(Block->getLabel())) {
      Entries.push_back(*FirstNodes[Block->getBlockID()]);
      Steps.addCatch(*Catch);
    }
    addBlock(*Block);
  }

  return finish(Entries, Function);
}

FlowSites FlowBuilder::finish(ArrayRef<unsigned> Entries,
                              FunctionFacts &Function) {
  Function.UnresolvedNames = std::move(Steps.UnresolvedNames);
  std::vector<unsigned> NewIndex = Graph.finish(Entries, Function);
  FlowSites Sites = std::move(Steps.Sites);
  for (auto &[Site, Node] : Sites)
    Node = NewIndex[Node];
  std::erase_if(Sites, [](const auto &Site) {
    return Site.second == GraphWriter::Dropped;
  });
  addWorkerThreads(Body, Function, Sites);
  return Sites;
}

/// Returns the block at which the edge from \p From to \p To continues. If the
/// edge short-circuits a chain that \p To joins, the result of the test in
/// \p To is already known, so this is one of its successors.
static const CFGBlock *skipJoinBlock(const CFGBlock &From, const CFGBlock &To,
                                     bool IsTrueSide) {
  if (!asLogical(From.getTerminatorStmt()))
    return &To;
  BlockTest Join = testAtEndOf(To);
  return Join.JoinsChain ? To.succ_begin()[IsTrueSide == Join.IsNegated] : &To;
}

void FlowBuilder::addBlock(const CFGBlock &Block) {
  const ReturnStmt *Return = nullptr;
  for (const CFGElement &Element : Block) {
    if (std::optional<CFGStmt> Statement = Element.getAs<CFGStmt>()) {
      Steps.addStatement(*Statement->getStmt());
      if (isa<ReturnStmt>(Statement->getStmt()))
        Return = cast<ReturnStmt>(Statement->getStmt());
    } else if (auto Local = Element.getAs<CFGAutomaticObjDtor>()) {
      Steps.addDestruction(Local->getVarDecl()->getType(),
                           Local->getTriggerStmt()->getEndLoc());
    } else if (auto Member = Element.getAs<CFGMemberDtor>()) {
      Steps.addDestruction(Member->getFieldDecl()->getType(),
                           Body.Function.getEndLoc());
    } else if (auto Base = Element.getAs<CFGBaseDtor>()) {
      Steps.addDestruction(Base->getBaseSpecifier()->getType(),
                           Body.Function.getEndLoc());
    }
  }
  if (const Stmt *Branch = Block.getTerminatorStmt();
      Branch && guardsWait(*Branch, Body))
    Steps.add(Step::Wait);
  if (Block.hasNoReturnElement()) {
    Steps.add(Step::Stop);
    return;
  }

  SmallVector<unsigned, 2> OpenEnds = Graph.OpenEnds;
  for (auto [Index, Successor] : llvm::enumerate(Block.succs())) {
    const CFGBlock *Next = Successor.getReachableBlock();
    if (!Next)
      continue;
    Graph.OpenEnds = OpenEnds;
    addEdgeSteps(Block, *Next, Index == 0);
    Next = skipJoinBlock(Block, *Next, Index == 0);
    if (Next == &Block.getParent()->getExit() && !Return)
      Steps.addDroppedCalls(Body.Function.getBody()->getEndLoc());
    if (Next == &Block.getParent()->getExit())
      Steps.add(Step::Return,
                llvm::to_underlying(Return ? returnKindOf(*Return, Body)
                                           : ReturnKind::Plain),
                Return ? Return->getBeginLoc()
                       : Body.Function.getBody()->getEndLoc());
    else if (Next && !enterLoop(Block, *Next))
      connectTo(*Next);
  }
}

/// Connects the open ends to \p Block, now or once it is added.
void FlowBuilder::connectTo(const CFGBlock &Block) {
  if (std::optional<unsigned> Start = FirstNodes[Block.getBlockID()])
    Graph.jumpTo(*Start);
  else
    PendingEdges[Block.getBlockID()].append(Graph.OpenEnds);
}

/// Gives the first test of a `for` loop a branch of its own, so that no path
/// skips a loop that always runs. Returns false, and adds nothing, unless the
/// edge from \p From to \p Head enters a loop whose first test is tracked.
bool FlowBuilder::enterLoop(const CFGBlock &From, const CFGBlock &Head) {
  auto First = FirstIterations.find(&Head);
  if (First == FirstIterations.end() ||
      From.getLoopTarget() == Head.getTerminatorStmt())
    return false;
  SmallVector<unsigned, 2> Before = Graph.OpenEnds;
  for (auto [Index, Successor] : llvm::enumerate(Head.succs())) {
    bool Runs = Index == 0;
    Graph.OpenEnds = Before;
    if (const auto *Tested = std::get_if<Conditions::Test>(&First->second))
      Steps.addAssumption(*Tested, Runs);
    else if (std::get<bool>(First->second) != Runs)
      continue;
    if (Successor == &Head.getParent()->getExit())
      Steps.add(Step::Return, 0, Body.Function.getBody()->getEndLoc());
    else if (Successor)
      connectTo(*Successor);
  }
  return true;
}

/// Returns the chain whose value the edge decides, if no branch tests that at
/// once. In `ok = a() && b();`, the failure of `a` leaves `ok` false.
static const Expr *chainCutShort(const CFGBlock &From, const CFGBlock &To) {
  std::optional<CFGStmt> First =
      To.empty() ? std::nullopt : To.front().getAs<CFGStmt>();
  return First && asLogical(From.getTerminatorStmt()) &&
                 !testAtEndOf(To).JoinsChain
             ? asLogical(First->getStmt())
             : nullptr;
}

void FlowBuilder::addEdgeSteps(const CFGBlock &From, const CFGBlock &To,
                               bool IsTrueSide) {
  if (const auto *Switch =
          dyn_cast_or_null<SwitchStmt>(From.getTerminatorStmt())) {
    if (isFailureCase(dyn_cast_or_null<SwitchCase>(To.getLabel()), *Switch,
                      Body))
      Steps.addFailure(coreOf(*Switch->getCond()));
    return;
  }
  if (const Expr *Chain = chainCutShort(From, To))
    Steps.addAssumption(Tests.addOutcome(*Chain), IsTrueSide);
  auto [Condition, IsNegated, JoinsChain] = testAtEndOf(From);
  if (!Condition)
    return;
  IsTrueSide ^= IsNegated;
  if (std::optional<Conditions::Test> Test = Tests.add(*Condition))
    Steps.addAssumption(*Test, IsTrueSide);
  if (std::optional<FailureTest> Test = failureTestOf(*Condition, Body);
      Test && Test->FailedWhen == IsTrueSide)
    Steps.addFailure(*Test->Status);
  else if (!Test && failsOwnCodeWhen(*Condition) == IsTrueSide)
    Steps.add(Step::Failure, llvm::to_underlying(FailureKind::OwnCode));
  else if (!Test)
    Steps.addRefusal(*Condition, IsTrueSide);
}

FlowSites buildFlow(const FunctionBody &Body, FactsBuilder &Facts,
                    FunctionFacts &Function) {
  return FlowBuilder(Body, Facts).build(Function);
}

} // namespace cutidy
