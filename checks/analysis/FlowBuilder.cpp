#include "checks/analysis/FlowBuilder.h"
#include "checks/analysis/Access.h"
#include "checks/analysis/BrokenCode.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Conditions.h"
#include "checks/analysis/ControlFlow.h"
#include "checks/analysis/Effects.h"
#include "checks/analysis/FactsBuilder.h"
#include "checks/analysis/FailureTests.h"
#include "checks/analysis/GraphWriter.h"
#include "checks/analysis/Locals.h"
#include "checks/analysis/Macros.h"
#include "clang/AST/Attr.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cutidy {
namespace {

class FlowBuilder {
public:
  FlowBuilder(const FunctionBody &Body, FactsBuilder &Facts)
      : Body(Body), Unit(Body.Unit), Facts(Facts), Variables(Body), Tests(Body),
        Dropped(lastDroppedStatement(Body)) {}

  FlowSites build(FunctionFacts &Function);

private:
  void addBlock(const CFGBlock &Block);
  void numberConditions(const CFG &Flow);
  void leadTo(const CFGBlock &Block);
  bool enterLoop(const CFGBlock &From, const CFGBlock &Head);
  void addEdge(const CFGBlock &From, const CFGBlock &To, bool IsTrueSide);
  void addFailure(const Expr &Status);
  void addStatement(const Stmt &S);
  void addInvocation(const Stmt &S);
  void addEffect(const Stmt &S, Effect Does);
  void addCall(const CallTargets &Targets, Step Kind, SourceLocation Loc);
  void addMention(const Expr &Name, const ValueDecl &Named);
  void addStore(const Stmt &Store, const VarDecl &Local, const Expr *Value);
  void addKnownValue(const VarDecl &Local, const Expr &Value);
  void addAssumption(Conditions::Test Tested, bool Value);
  void addBranch(Conditions::Test Tested,
                 llvm::function_ref<void(bool)> AddSide);
  void addForget(const ValueDecl &Changed);
  void addDoubt(SourceLocation After);
  unsigned add(Step Kind, unsigned Operand = 0, SourceLocation Loc = {},
               std::optional<Handoff> Receiver = {});

  const FunctionBody &Body;
  const UnitContext &Unit;
  FactsBuilder &Facts;
  Locals Variables;
  Conditions Tests;
  SourceLocation Dropped;

  GraphWriter Graph;
  FlowSites Sites;
  /// By block: its first node, and the edges that wait for it.
  std::vector<std::optional<unsigned>> Starts;
  std::vector<SmallVector<unsigned, 2>> Waiting;
  llvm::DenseMap<const CFGBlock *, Conditions::FirstRound> FirstRounds;
  /// The runtime call whose status a local has, until that is tested or the
  /// last error may have been taken. Source order stands in for flow here.
  llvm::DenseMap<const VarDecl *, const StatusCall *> Untested;
};

} // namespace

static const Expr *conditionOf(const CFGBlock &Block) {
  if (Block.succ_size() != 2 ||
      isa_and_nonnull<SwitchStmt, CXXTryStmt>(Block.getTerminatorStmt()))
    return nullptr;
  return Block.getLastCondition();
}

unsigned FlowBuilder::add(Step Kind, unsigned Operand, SourceLocation Loc,
                          std::optional<Handoff> Receiver) {
  Location Where = Unit.locate(Loc);
  return Graph.append({Kind, Operand, Where.Line, Where.Column, Receiver});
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

/// An argument of the call \p S that is a variable or member with a status.
static const Expr *keptStatusGivenTo(const Stmt &S, const FunctionBody &Body) {
  if (isCall(S, Body.Unit.AST))
    for (const Expr *Argument : argumentsOf(cast<Expr>(S)))
      if (const Expr &Core = coreOf(*Argument);
          Core.isGLValue() && holdsStatus(Core, Body))
        return &Core;
  return nullptr;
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
  for (const Stmt *S : Body.Statements)
    if (const Expr *Status = keptStatusGivenTo(*S, Body))
      Tests.add(*Status);
  for (const Stmt *S : Body.Statements)
    if (const auto *Declaration = dyn_cast<DeclStmt>(S))
      for (const Decl *Declared : Declaration->decls())
        if (const auto *Local = dyn_cast<VarDecl>(Declared);
            Local && Tests.truthOf(*Local))
          for (const Expr *Value : Body.valuesOf(*Local))
            Tests.add(*Value);
}

FlowSites FlowBuilder::build(FunctionFacts &Function) {
  SmallVector<unsigned> Entries = {add(Step::Pass)};
  std::unique_ptr<CFG> Flow = buildControlFlow(Body);
  if (!Flow || Dropped.isValid())
    add(Step::Unknown);
  if (!Flow) {
    add(Step::Return);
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
    Starts[Block->getBlockID()] = add(Step::Pass);
    if (isa_and_nonnull<CXXCatchStmt>(Block->getLabel()))
      Entries.push_back(*Starts[Block->getBlockID()]);
    addBlock(*Block);
  }

  std::vector<unsigned> NewIndex = Graph.finish(Entries, Function);
  for (auto &[Site, Node] : Sites)
    Node = NewIndex[Node];
  std::erase_if(Sites, [](const auto &Site) {
    return Site.second == GraphWriter::Dropped;
  });
  return std::move(Sites);
}

void FlowBuilder::addBlock(const CFGBlock &Block) {
  const ReturnStmt *Return = nullptr;
  for (const CFGElement &Element : Block) {
    if (std::optional<CFGStmt> Statement = Element.getAs<CFGStmt>()) {
      addStatement(*Statement->getStmt());
      if (isa<ReturnStmt>(Statement->getStmt()))
        Return = cast<ReturnStmt>(Statement->getStmt());
    } else if (auto Local = Element.getAs<CFGAutomaticObjDtor>()) {
      addCall(destructorOf(Local->getVarDecl()->getType(), Unit), Step::Call,
              Local->getTriggerStmt()->getEndLoc());
    } else if (auto Member = Element.getAs<CFGMemberDtor>()) {
      addCall(destructorOf(Member->getFieldDecl()->getType(), Unit), Step::Call,
              Body.Function.getEndLoc());
    } else if (auto Base = Element.getAs<CFGBaseDtor>()) {
      addCall(destructorOf(Base->getBaseSpecifier()->getType(), Unit),
              Step::Call, Body.Function.getEndLoc());
    }
  }
  if (Block.hasNoReturnElement()) {
    add(Step::Stop);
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
      add(Step::Return, Return && mayReportFailure(*Return, Unit),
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
      addAssumption(*Tested, Runs);
    else if (std::get<bool>(Known->second) != Runs)
      continue;
    if (Successor == &Head.getParent()->getExit())
      add(Step::Return, 0, Body.Function.getBody()->getEndLoc());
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
      addFailure(coreOf(*Switch->getCond()));
    return;
  }
  const Expr *Condition = conditionOf(From);
  if (!Condition)
    return;
  if (std::optional<Conditions::Test> Test = Tests.add(*Condition))
    addAssumption(*Test, IsTrueSide);
  if (std::optional<FailureTest> Test = failureTestOf(*Condition, Body);
      Test && Test->FailedWhen == IsTrueSide)
    addFailure(*Test->Status);
}

void FlowBuilder::addFailure(const Expr &Status) {
  add(Step::Failure);
  const auto *Assignment = dyn_cast<BinaryOperator>(&Status);
  const StatusCall *Failed =
      Body.statusCallAt(Assignment ? &coreOf(*Assignment->getRHS()) : &Status);
  if (const VarDecl *Local =
          localNamedBy(Assignment ? *Assignment->getLHS() : Status)) {
    if (std::optional<unsigned> Truth = Tests.truthOf(*Local))
      add(Step::AssumeTrue, *Truth);
    if (!Failed)
      Failed = std::exchange(Untested[Local], nullptr);
  }
  if (Failed && setsLastError(*Failed, Unit) && Failed->Does != Role::Polls)
    Sites[{Failed->Call, Step::Tolerate}] =
        add(Step::Tolerate, 0, Failed->Call->getBeginLoc());
}

void FlowBuilder::addStatement(const Stmt &S) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&S))
    return addMention(*Name, *Name->getDecl());
  if (const auto *Member = dyn_cast<MemberExpr>(&S))
    return addMention(*Member, *Member->getMemberDecl());
  if (std::optional<Effect> Does = effectOf(S, Body))
    return addEffect(S, *Does);

  if (const auto *Declaration = dyn_cast<DeclStmt>(&S)) {
    for (const Decl *Declared : Declaration->decls())
      if (const auto *Local = dyn_cast<VarDecl>(Declared);
          Local && Local->hasLocalStorage())
        addStore(S, *Local, Local->getInit());
  } else if (const auto *Binary = dyn_cast<BinaryOperator>(&S)) {
    if (const VarDecl *Local = localNamedBy(*Binary->getLHS());
        Local && Binary->isAssignmentOp())
      addStore(S, *Local, Binary->getRHS());
  } else if (const auto *Temporary = dyn_cast<CXXBindTemporaryExpr>(&S)) {
    // It ends with the statement, which is near enough to here.
    if (!isa_and_nonnull<DeclStmt>(Body.parents().getParentIgnoreParenImpCasts(
            const_cast<Stmt *>(&S))))
      addCall(destructorOf(Temporary->getType(), Unit), Step::Call,
              S.getBeginLoc());
  } else {
    addInvocation(S);
  }
}

void FlowBuilder::addInvocation(const Stmt &S) {
  CallTargets Targets = targetsOf(S, Unit);
  const Expr *Status = keptStatusGivenTo(S, Body);
  if (!Status || Targets.Any.empty())
    return addCall(Targets, Step::Call, S.getBeginLoc());
  std::optional<Conditions::Test> HasFailed = Tests.add(*Status);
  if (!HasFailed)
    return addCall(Targets, Step::CallWithStatus, S.getBeginLoc());
  addBranch(*HasFailed, [&](bool Failed) {
    addCall(Targets, Failed ? Step::CallWithStatus : Step::Call,
            S.getBeginLoc());
  });
}

void FlowBuilder::addEffect(const Stmt &S, Effect Does) {
  const StatusCall *Call = Body.statusCallAt(&S);
  bool Takes = Does.Kind == Step::Read || Does.Kind == Step::Peek;
  unsigned Node =
      add(Does.Kind, llvm::to_underlying(Does.On), S.getBeginLoc(),
          Call && Takes ? Facts.handoffOf(Call->Use) : std::nullopt);
  if (Does.Kind == Step::Stop)
    Graph.Ends.clear();
  if (Does.Kind == Step::Read || Does.Kind == Step::Clear)
    Untested.clear();
  if (Call && ignoresFailureOf(*Call, Unit))
    add(Step::Tolerate, 0, S.getBeginLoc());
  if (Does.Kind == Step::Raise) {
    Sites[{&S, Step::Raise}] = Node;
    addDoubt(S.getBeginLoc());
  }
}

void FlowBuilder::addCall(const CallTargets &Targets, Step Kind,
                          SourceLocation Loc) {
  if (Graph.Ends.empty() || Targets.Any.empty())
    return;
  SmallVector<unsigned, 2> Before = Graph.Ends, After;
  bool MayDoNothing = Targets.MayBeSkipped;
  for (const CallTarget &Target : Targets.Any) {
    if (Facts.isInert(Target)) {
      MayDoNothing = true;
      continue;
    }
    Graph.Ends = Before;
    After.push_back(add(Kind, Facts.calleeFor(Target), Loc));
  }
  Graph.Ends = After;
  if (!After.empty()) {
    Untested.clear();
    addDoubt(Loc);
  }
  if (MayDoNothing)
    Graph.Ends.append(Before);
}

void FlowBuilder::addMention(const Expr &Name, const ValueDecl &Named) {
  std::optional<unsigned> Variable =
      Variables.statusNumberOf(dyn_cast<VarDecl>(&Named));
  if (!Variable && Tests.readersOf(Named).empty())
    return;
  Access How = accessBy(Name, Body.parents());
  if (How != Access::Reads && !isa<FunctionDecl>(Named))
    addForget(Named);
  if (!Variable || How == Access::Assigns)
    return;

  // `bad |= call;` keeps the old value, but does not look at it.
  const Stmt *Parent = Body.parents().getParentIgnoreParens(&Name);
  StatusUse Use = useOf(How == Access::Updates ? *cast<Expr>(Parent) : Name,
                        Body.parents());
  if (Use.Kind == UseKind::Discarded && How == Access::Updates)
    return;
  Step Kind = Step::Load;
  if (isInAssert(Name.getBeginLoc(), Unit.AST))
    Kind = Step::LoadInAssert;
  else if (Use.Kind == UseKind::Dismissed || Use.Kind == UseKind::Discarded)
    Kind = Step::Dismiss;
  add(Kind, *Variable, Name.getBeginLoc(), Facts.handoffOf(Use));
}

void FlowBuilder::addStore(const Stmt &Store, const VarDecl &Local,
                           const Expr *Value) {
  bool Replaces = !isa<CompoundAssignOperator>(Store);
  if (isa<DeclStmt>(Store))
    addForget(Local);
  if (Value && Replaces)
    addKnownValue(Local, *Value);

  std::optional<unsigned> Variable = Variables.statusNumberOf(&Local);
  if (!Variable)
    return;
  Untested.erase(&Local);
  if (Replaces)
    add(Step::Overwrite, *Variable, Store.getBeginLoc());
  for (const StatusCall *Call : Variables.storedBy(Store, Local)) {
    Untested[&Local] = Call;
    Sites[{Call->Call, Step::Store}] =
        add(Step::Store, *Variable, Call->Call->getBeginLoc());
  }
  if (Local.hasAttr<UnusedAttr>())
    add(Step::Dismiss, *Variable);
  addDoubt(Store.getBeginLoc());
}

void FlowBuilder::addAssumption(Conditions::Test Tested, bool Value) {
  add(Value != Tested.IsNegated ? Step::AssumeTrue : Step::AssumeFalse,
      Tested.Number);
}

/// Ties a variable that is tested to the constant or condition that it gets.
void FlowBuilder::addKnownValue(const VarDecl &Local, const Expr &Value) {
  std::optional<unsigned> Truth = Tests.truthOf(Local);
  if (!Truth || !Variables.isPrivate(Local) ||
      Local.getType()->isReferenceType())
    return;
  if (std::optional<int64_t> Constant = constantOf(Value, Unit.AST))
    return addAssumption({*Truth}, *Constant != 0);
  std::optional<Conditions::Test> Source = Tests.add(Value);
  if (!Source || llvm::is_contained(Tests.readersOf(Local), Source->Number))
    return;
  addBranch(*Source, [&](bool Holds) { addAssumption({*Truth}, Holds); });
}

/// A branch that the source does not have.
void FlowBuilder::addBranch(Conditions::Test Tested,
                            llvm::function_ref<void(bool)> AddSide) {
  SmallVector<unsigned, 2> Before = Graph.Ends, After;
  for (bool Holds : {true, false}) {
    Graph.Ends = Before;
    addAssumption(Tested, Holds);
    AddSide(Holds);
    After.append(Graph.Ends);
  }
  Graph.Ends = After;
}

void FlowBuilder::addForget(const ValueDecl &Changed) {
  for (unsigned Condition : Tests.readersOf(Changed))
    add(Step::Forget, Condition);
}

/// A statement that Clang dropped has no place in the graph, so whatever comes
/// before it in the text may be checked by it.
void FlowBuilder::addDoubt(SourceLocation After) {
  if (Dropped.isValid() && Unit.SM.getExpansionLoc(After) < Dropped)
    add(Step::Unknown);
}

FlowSites buildFlow(const FunctionBody &Body, FactsBuilder &Facts,
                    FunctionFacts &Function) {
  return FlowBuilder(Body, Facts).build(Function);
}

} // namespace cutidy
