#include "checks/analysis/FlowBuilder.h"
#include "checks/analysis/ControlFlow.h"
#include "checks/analysis/FailureTests.h"
#include "checks/analysis/StepWriter.h"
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

static const Expr *conditionOf(const CFGBlock &Block) {
  if (Block.succ_size() != 2 ||
      isa_and_nonnull<SwitchStmt, CXXTryStmt>(Block.getTerminatorStmt()))
    return nullptr;
  return Block.getLastCondition();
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
    if (const Expr *Condition = conditionOf(*Block))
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
    if (Next == &Block.getParent()->getExit())
      Steps.add(Step::Return, Return && mayReportFailure(*Return, Unit),
                Return ? Return->getBeginLoc()
                       : Body.Function.getBody()->getEndLoc());
    else if (!enterLoop(Block, *Next))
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
  const Expr *Condition = conditionOf(From);
  if (!Condition)
    return;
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
