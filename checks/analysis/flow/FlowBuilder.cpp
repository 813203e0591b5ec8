#include "checks/analysis/flow/FlowBuilder.h"
#include "checks/analysis/ControlFlow.h"
#include "checks/analysis/FailureTests.h"
#include "checks/analysis/flow/StepWriter.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace cutidy {
namespace {

/// Follows the blocks and edges of Clang's graph.
class FlowBuilder {
public:
  FlowBuilder(const FunctionBody &Body, FactsBuilder &Facts)
      : Body(Body), Unit(Body.Unit), Tests(Body),
        Steps(Body, Facts, Tests, Graph) {}

  FlowSites build(FunctionFacts &Function);

private:
  void numberConditions(const CFG &Flow);
  void addBlock(const CFGBlock &Block);
  void leadTo(const CFGBlock &Block);
  bool enterLoop(const CFGBlock &From, const CFGBlock &Head);
  void addEdge(const CFGBlock &From, const CFGBlock &To, bool IsTrueSide);

  const FunctionBody &Body;
  const UnitContext &Unit;
  Conditions Tests;
  GraphWriter Graph;
  StepWriter Steps;
  /// By block: its first node, and the edges that wait for it.
  std::vector<std::optional<unsigned>> Starts;
  std::vector<SmallVector<unsigned, 2>> Waiting;
  llvm::DenseMap<const CFGBlock *, Conditions::FirstRound> FirstRounds;
};

} // namespace

namespace {
/// What the branch at the end of a block tests.
struct BlockTest {
  const Expr *Condition = nullptr;
  bool IsNegated = false;
  /// The block only joins the ways through `a && b` or `a || b`, as Clang has
  /// it under `!` and in a `do` loop. Condition is then the last operand, as
  /// the short cuts are led past the block.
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
        if (std::optional<Effect> Does = effectOf(*S, Body))
          return llvm::is_contained({Step::Raise, Step::Read, Step::Peek},
                                    Does->Kind);
        return !targetsOf(*S, Body.Unit).Any.empty();
      });
}

/// Comes first, as a change to a variable has to know all that reads it.
void FlowBuilder::numberConditions(const CFG &Flow) {
  for (const CFGBlock *Block : Flow) {
    if (const Expr *Condition = testAtEndOf(*Block).Condition)
      Tests.add(*Condition);
    if (const Stmt *Loop = Block->getTerminatorStmt();
        isa_and_nonnull<ForStmt, CXXForRangeStmt>(Loop) &&
        mayTouchLastError(*Loop, Body))
      if (auto First = Tests.addFirstRound(*Loop))
        FirstRounds[Block] = *First;
  }
  Steps.numberValues();
}

FlowSites FlowBuilder::build(FunctionFacts &Function) {
  SmallVector<unsigned> Entries = {Steps.add(Step::Pass)};
  std::unique_ptr<CFG> Flow = buildControlFlow(Body);
  if (!Flow || Steps.hasDroppedStatement())
    Steps.add(Step::Unknown);
  if (!Flow) {
    Steps.add(Step::Return);
    Graph.finish(Entries, Function);
    return {};
  }

  numberConditions(*Flow);
  Starts.resize(Flow->getNumBlockIDs());
  Waiting.resize(Flow->getNumBlockIDs());
  Waiting[Flow->getEntry().getBlockID()] = Graph.Ends;
  // Clang numbers blocks from the end of the function.
  for (const CFGBlock *Block : llvm::reverse(*Flow)) {
    Graph.Ends = Waiting[Block->getBlockID()];
    Starts[Block->getBlockID()] = Steps.add(Step::Pass);
    if (isa_and_nonnull<CXXCatchStmt>(Block->getLabel()))
      Entries.push_back(*Starts[Block->getBlockID()]);
    addBlock(*Block);
  }

  std::vector<unsigned> NewIndex = Graph.finish(Entries, Function);
  FlowSites Sites = std::move(Steps.Sites);
  for (auto &[Site, Node] : Sites)
    Node = NewIndex[Node];
  std::erase_if(Sites, [](const auto &Site) {
    return Site.second == GraphWriter::Dropped;
  });
  return Sites;
}

/// Where an edge leads that may have settled the chain which \p To joins.
static const CFGBlock *pastJoin(const CFGBlock &From, const CFGBlock &To,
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
      Steps.addCall(destructorOf(Local->getVarDecl()->getType(), Unit),
                    Step::Call, Local->getTriggerStmt()->getEndLoc());
    } else if (auto Member = Element.getAs<CFGMemberDtor>()) {
      Steps.addCall(destructorOf(Member->getFieldDecl()->getType(), Unit),
                    Step::Call, Body.Function.getEndLoc());
    } else if (auto Base = Element.getAs<CFGBaseDtor>()) {
      Steps.addCall(destructorOf(Base->getBaseSpecifier()->getType(), Unit),
                    Step::Call, Body.Function.getEndLoc());
    }
  }
  if (Block.hasNoReturnElement()) {
    Steps.add(Step::Stop);
    return;
  }

  SmallVector<unsigned, 2> Ends = Graph.Ends;
  for (auto [Index, Successor] : llvm::enumerate(Block.succs())) {
    const CFGBlock *Next = Successor.getReachableBlock();
    if (!Next)
      continue;
    Graph.Ends = Ends;
    addEdge(Block, *Next, Index == 0);
    Next = pastJoin(Block, *Next, Index == 0);
    if (Next == &Block.getParent()->getExit())
      Steps.add(Step::Return, Return && mayReportFailure(*Return, Unit),
                Return ? Return->getBeginLoc()
                       : Body.Function.getBody()->getEndLoc());
    else if (Next && !enterLoop(Block, *Next))
      leadTo(*Next);
  }
}

void FlowBuilder::leadTo(const CFGBlock &Block) {
  if (std::optional<unsigned> Start = Starts[Block.getBlockID()])
    Graph.jumpTo(*Start);
  else
    Waiting[Block.getBlockID()].append(Graph.Ends);
}

/// Makes the first test of a `for` loop a branch of its own, so that a loop
/// that is sure to run cannot be skipped.
bool FlowBuilder::enterLoop(const CFGBlock &From, const CFGBlock &Head) {
  auto Known = FirstRounds.find(&Head);
  if (Known == FirstRounds.end() ||
      From.getLoopTarget() == Head.getTerminatorStmt())
    return false;
  SmallVector<unsigned, 2> Before = Graph.Ends;
  for (auto [Index, Successor] : llvm::enumerate(Head.succs())) {
    bool Runs = Index == 0;
    Graph.Ends = Before;
    if (const auto *Tested = std::get_if<Conditions::Test>(&Known->second))
      Steps.addAssumption(*Tested, Runs);
    else if (std::get<bool>(Known->second) != Runs)
      continue;
    if (Successor == &Head.getParent()->getExit())
      Steps.add(Step::Return, 0, Body.Function.getBody()->getEndLoc());
    else if (Successor)
      leadTo(*Successor);
  }
  return true;
}

void FlowBuilder::addEdge(const CFGBlock &From, const CFGBlock &To,
                          bool IsTrueSide) {
  if (const auto *Switch =
          dyn_cast_or_null<SwitchStmt>(From.getTerminatorStmt())) {
    if (isFailureCase(dyn_cast_or_null<SwitchCase>(To.getLabel()), *Switch,
                      Body))
      Steps.addFailure(coreOf(*Switch->getCond()));
    return;
  }
  auto [Condition, IsNegated, JoinsChain] = testAtEndOf(From);
  if (!Condition)
    return;
  IsTrueSide ^= IsNegated;
  if (std::optional<Conditions::Test> Test = Tests.add(*Condition))
    Steps.addAssumption(*Test, IsTrueSide);
  if (std::optional<FailureTest> Test = failureTestOf(*Condition, Body);
      Test && Test->FailedWhen == IsTrueSide)
    Steps.addFailure(*Test->Status);
}

FlowSites buildFlow(const FunctionBody &Body, FactsBuilder &Facts,
                    FunctionFacts &Function) {
  return FlowBuilder(Body, Facts).build(Function);
}

} // namespace cutidy
