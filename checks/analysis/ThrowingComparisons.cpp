#include "checks/analysis/ThrowingComparisons.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/FailureBranches.h"
#include "checks/analysis/FailureTests.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cutidy {

/// Whether \p S makes a temporary that throws at the end of the statement, as
/// the fatal message of a logging library may.
static bool makesThrowingTemporary(const Stmt *S) {
  const auto *Bound = dyn_cast<CXXBindTemporaryExpr>(S);
  const Stmt *Destructor =
      Bound && Bound->getTemporary()->getDestructor()
          ? Bound->getTemporary()->getDestructor()->getBody()
          : nullptr;
  return isa_and_nonnull<CXXThrowExpr>(lastStatementOf(Destructor));
}

static bool endsInThrow(const Stmt *Side, const ASTContext &AST) {
  const Stmt *Last = lastStatementOf(Side);
  return isa_and_nonnull<CXXThrowExpr>(stopThatEnds(Side, AST)) ||
         (isa_and_nonnull<Expr>(Last) &&
          llvm::any_of(evaluatedStatements(*Last, AST),
                       makesThrowingTemporary));
}

/// Returns the `if` whose condition has \p Value, or a local that it is the
/// initial value of.
static const IfStmt *testOfResult(const Expr &Value, const FunctionBody &Body) {
  const Stmt *Inner = &Value;
  while (isa_and_nonnull<Expr>(Body.parents().getParent(Inner)))
    Inner = Body.parents().getParent(Inner);
  const Stmt *Outer = Body.parents().getParent(Inner);
  if (const auto *If = dyn_cast_or_null<IfStmt>(Outer))
    return If->getCond() == Inner ? If : nullptr;
  const auto *Declaration = dyn_cast_or_null<DeclStmt>(Outer);
  const auto *Local = Declaration && isa<CallExpr>(Value)
                          ? dyn_cast<VarDecl>(*Declaration->decl_begin())
                          : nullptr;
  const Expr *Name = Local ? Body.mentionAfter(*Local, Value) : nullptr;
  return Name ? testOfResult(*Name, Body) : nullptr;
}

bool isComparedOrThrown(const StatusCall &Call, const FunctionBody &Body) {
  const UnitContext &Unit = Body.Unit;
  const Stmt *Status = Call.Use.Variable
                           ? Body.mentionAfter(*Call.Use.Variable, *Call.Call)
                           : Call.Call;
  const Stmt *User = Status ? Body.parents().getParent(Status) : nullptr;
  while (isa_and_nonnull<ParenExpr, CastExpr, MaterializeTemporaryExpr>(User))
    User = Body.parents().getParent(User);
  const auto *Comparison = dyn_cast_or_null<CallExpr>(User);
  auto IsSuccess = [&](const Expr *Argument) {
    const Expr &Core = coreOf(*Argument);
    return libraryOf(Core, Unit) && constantOf(Core, Unit.AST) == 0;
  };
  if (!Comparison || llvm::none_of(Comparison->arguments(), IsSuccess))
    return false;
  const IfStmt *If = testOfResult(*Comparison, Body);
  return If && (endsInThrow(If->getThen(), Unit.AST) ||
                endsInThrow(If->getElse(), Unit.AST));
}

} // namespace cutidy
