#include "checks/fixes/FailurePaths.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/FailureBranches.h"
#include "checks/analysis/FailureTests.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace cutidy {

/// Whether \p Branch ends by throwing, aborting, exiting with a code other than
/// 0, or returning a failed status.
static bool endsInFailure(const Stmt *Branch, const FunctionBody &Body) {
  const Stmt *Last = lastStatementOf(Branch);
  const ASTContext &AST = Body.Unit.AST;
  if (const auto *Return = dyn_cast_or_null<ReturnStmt>(Last)) {
    const Expr *Value = Return->getRetValue();
    std::optional<int64_t> Status =
        Value ? constantOf(*Value, AST) : std::nullopt;
    return Status && !isSuccessValue(*Status) &&
           Body.Unit.Statuses.libraryOf(Body.Function.getReturnType());
  }
  const Expr *Stop = stopThatEnds(Branch, AST);
  return Stop && !isSuccessfulExit(*Stop, AST);
}

namespace {

/// Marks the statements of one function that run because something failed, and
/// the calls whose failure the next statement expects.
class FailurePathFinder {
public:
  FailurePathFinder(const FunctionBody &Body,
                    llvm::DenseSet<const Stmt *> &Marked)
      : Body(Body), Marked(Marked) {}

  void run() {
    // The statements are in pre-order, so a parent is marked before its
    // children.
    for (const Stmt *S : Body.Statements) {
      if (isa<CXXCatchStmt>(S) || Marked.contains(Body.parents().getParent(S)))
        Marked.insert(S);
      if (const auto *If = dyn_cast<IfStmt>(S); If && If->getCond())
        visit(*If);
      else if (const auto *Block = dyn_cast<CompoundStmt>(S))
        visit(*Block);
      else if (const auto *Jump = dyn_cast<GotoStmt>(S);
               Jump && Marked.contains(S))
        markFromLabel(Jump->getLabel()->getStmt());
    }
  }

private:
  void visit(const IfStmt &If) {
    for (bool Holds : {true, false})
      if (const Stmt *Branch = Holds ? If.getThen() : If.getElse())
        if (failureCanGive(*If.getCond(), Holds, Body) ||
            endsInFailure(Branch, Body))
          Marked.insert(Branch);
  }

  /// Whether \p S is like `if (err == cudaSuccess) return;`, so that the code
  /// after it runs only on a failure.
  bool leavesOnSuccess(const Stmt &S) const {
    const auto *If = dyn_cast<IfStmt>(&S);
    if (!If || !If->getCond() ||
        !isa_and_nonnull<ReturnStmt, BreakStmt, ContinueStmt, GotoStmt>(
            lastStatementOf(If->getThen())))
      return false;
    std::optional<FailureTest> Test = failureTestOf(*If->getCond(), Body);
    return Test && !Test->FailedWhen;
  }

  /// Whether \p S is `cudaGetLastError();`, which says that the call before it
  /// is allowed to fail.
  bool clearsLastError(const Stmt &S) const {
    const auto *Value = dyn_cast<Expr>(&S);
    const StatusCall *Call =
        Value ? Body.statusCallAt(Value->IgnoreParenCasts()) : nullptr;
    return Call && Call->CalleeRole == Role::TakesLastError;
  }

  llvm::FoldingSetNodeID profileOf(const Expr &Value) const {
    llvm::FoldingSetNodeID Profile;
    Value.IgnoreParenImpCasts()->Profile(Profile, Body.Unit.AST,
                                         /*Canonical=*/true);
    return Profile;
  }

  /// Whether \p Next tests a pointer that \p Call sets, and so handles its
  /// failure: `cudaMalloc(&p, n); if (!p) ...`.
  bool testsPointerFrom(const Stmt &Call, const Stmt &Next) const {
    const auto *If = dyn_cast<IfStmt>(&Next);
    if (!If || !If->getCond())
      return false;
    const Expr *Tested = &coreOf(*If->getCond());
    if (const auto *Not = dyn_cast<UnaryOperator>(Tested);
        Not && Not->getOpcode() == UO_LNot)
      Tested = Not->getSubExpr();
    else if (const auto *Test = dyn_cast<BinaryOperator>(Tested);
             Test && Test->isEqualityOp())
      Tested = Test->getLHS()->IgnoreParenCasts()->isLValue() ? Test->getLHS()
                                                              : Test->getRHS();
    return Tested->IgnoreImpCasts()->getType()->isPointerType() &&
           llvm::any_of(
               argumentsOf(cast<Expr>(Call)), [&](const Expr *Argument) {
                 const auto *Address =
                     dyn_cast<UnaryOperator>(Argument->IgnoreParenCasts());
                 return Address && Address->getOpcode() == UO_AddrOf &&
                        profileOf(*Address->getSubExpr()) == profileOf(*Tested);
               });
  }

  void visit(const CompoundStmt &Block) {
    const auto *Switch =
        dyn_cast_or_null<SwitchStmt>(Body.parents().getParent(&Block));
    bool HasFailed = false;
    const Stmt *Previous = nullptr;
    for (const Stmt *S : Block.body()) {
      if (isa<LabelStmt, SwitchCase>(S))
        HasFailed = false;
      for (const auto *Case = dyn_cast<SwitchCase>(S); Case && Switch;
           Case = dyn_cast<SwitchCase>(Case->getSubStmt()))
        HasFailed |= isFailureCase(Case, *Switch, Body);
      if (HasFailed)
        Marked.insert(S);
      if (Previous && Body.statusCallAt(Previous) &&
          (clearsLastError(*S) || testsPointerFrom(*Previous, *S)))
        Marked.insert(Previous);
      HasFailed |= leavesOnSuccess(*S);
      Previous = S;
    }
  }

  /// Marks the clean-up code that a failure jumps to: the statements from
  /// \p Label to the end of its block.
  void markFromLabel(const LabelStmt *Label) {
    const auto *Block = dyn_cast_or_null<CompoundStmt>(
        Label ? Body.parents().getParent(Label) : nullptr);
    if (!Block || Marked.contains(Label))
      return;
    for (const Stmt *S :
         llvm::make_range(llvm::find(Block->body(), Label), Block->body_end()))
      Marked.insert(S);
  }

  const FunctionBody &Body;
  llvm::DenseSet<const Stmt *> &Marked;
};

} // namespace

FailurePaths::FailurePaths(const UnitAnalysis &Analysis) {
  for (const FunctionBody *Body : Analysis.projectBodies())
    for (const Stmt *S : Body->Statements)
      if (const auto *Lambda = dyn_cast<LambdaExpr>(S))
        Lambdas[Lambda->getLambdaClass()] = {S, Body};
}

const FailurePaths::Statements &
FailurePaths::markedIn(const FunctionBody &Body) {
  auto [Entry, IsNew] = Marked.try_emplace(&Body);
  if (IsNew)
    FailurePathFinder(Body, Entry->second).run();
  return Entry->second;
}

void FailurePaths::describe(const Stmt &Node, const FunctionBody &Body,
                            FixCandidates &Fixes) {
  if (markedIn(Body).contains(&Node))
    Fixes.Constraints |= Teardown;
  Fixes.Positions.push_back({Body.Unit.locate(Body.location()),
                             Body.Unit.locate(Node.getBeginLoc())});
  if (auto [Lambda, Outer] = Lambdas.lookup(Body.Function.getDeclContext());
      Lambda)
    describe(*Lambda, *Outer, Fixes);
}

} // namespace cutidy
