#include "checks/analysis/flow/StepWriter.h"
#include "checks/analysis/BrokenCode.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/FailureTests.h"
#include "checks/analysis/Macros.h"
#include "checks/analysis/flow/Access.h"
#include "checks/analysis/flow/FactsBuilder.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cutidy {

StepWriter::StepWriter(const FunctionBody &Body, FactsBuilder &Facts,
                       Conditions &Tests, GraphWriter &Graph)
    : Body(Body), Unit(Body.Unit), Facts(Facts), Tests(Tests), Graph(Graph),
      Variables(Body), Dropped(lastDroppedStatement(Body)) {}

unsigned StepWriter::add(Step Kind, unsigned Operand, SourceLocation Loc,
                         std::optional<PassedArgument> Receiver) {
  Location Where = Unit.locate(Loc);
  return Graph.append({Kind, Operand, Where.Line, Where.Column, Receiver});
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

void StepWriter::numberValues() {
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

void StepWriter::addStatement(const Stmt &S) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&S))
    return addMention(*Name, *Name->getDecl());
  if (const auto *Member = dyn_cast<MemberExpr>(&S))
    return addMention(*Member, *Member->getMemberDecl());
  addCall(lambdasOfOpenCall(S, Unit), Step::Call, S.getBeginLoc());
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

void StepWriter::addInvocation(const Stmt &S) {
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

void StepWriter::addEffect(const Stmt &S, Effect Does) {
  const StatusCall *Call = Body.statusCallAt(&S);
  bool Takes = Does.Kind == Step::Read || Does.Kind == Step::Peek;
  unsigned Node =
      add(Does.Kind, llvm::to_underlying(Does.On), S.getBeginLoc(),
          Call && Takes ? Facts.passedArgumentOf(Call->Use) : std::nullopt);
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

void StepWriter::addCall(const CallTargets &Targets, Step Kind,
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

void StepWriter::addFailure(const Expr &Status) {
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

void StepWriter::addMention(const Expr &Name, const ValueDecl &Named) {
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
  add(Kind, *Variable, Name.getBeginLoc(), Facts.passedArgumentOf(Use));
}

void StepWriter::addStore(const Stmt &Store, const VarDecl &Local,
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

void StepWriter::addAssumption(Conditions::Test Tested, bool Value) {
  add(Value != Tested.IsNegated ? Step::AssumeTrue : Step::AssumeFalse,
      Tested.Number);
}

/// Ties a variable that is tested to the constant or condition that it gets.
void StepWriter::addKnownValue(const VarDecl &Local, const Expr &Value) {
  if (Tests.readersOf(Local).empty() || !Variables.isPrivate(Local) ||
      Local.getType()->isReferenceType())
    return;
  if (std::optional<int64_t> Constant = constantOf(Value, Unit.AST)) {
    for (Conditions::Test Settled : Tests.settledBy(Local, *Constant))
      addAssumption(Settled, true);
    return;
  }
  std::optional<unsigned> Truth = Tests.truthOf(Local);
  std::optional<Conditions::Test> Source =
      Truth ? Tests.add(Value) : std::nullopt;
  if (!Source || llvm::is_contained(Tests.readersOf(Local), Source->Number))
    return;
  addBranch(*Source, [&](bool Holds) { addAssumption({*Truth}, Holds); });
}

/// A branch that the source does not have.
void StepWriter::addBranch(Conditions::Test Tested,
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

void StepWriter::addForget(const ValueDecl &Changed) {
  for (unsigned Condition : Tests.readersOf(Changed))
    add(Step::Forget, Condition);
}

/// A statement that Clang dropped has no place in the graph, so whatever comes
/// before it in the text may be checked by it.
void StepWriter::addDoubt(SourceLocation After) {
  if (Dropped.isValid() && Unit.SM.getExpansionLoc(After) < Dropped)
    add(Step::Unknown);
}

} // namespace cutidy
