#include "checks/analysis/FailureTests.h"
#include "checks/analysis/Calls.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SmallSet.h"

using namespace clang;

namespace cutidy {

/// A test is followed through at most this many locals, calls and operators.
constexpr unsigned MaxIndirections = 4;
/// Each test of a flag looks at all of its assignments, so these are limited.
constexpr size_t MaxFlagValues = 64;

bool isStatusTyped(const Expr &Core, const FunctionBody &Body) {
  return Body.statusCallAt(&Core) ||
         Body.Unit.Statuses.libraryOf(Core.getType());
}

bool holdsStatus(const Expr &Core, const FunctionBody &Body) {
  if (isStatusTyped(Core, Body))
    return true;
  if (const auto *Assignment = dyn_cast<BinaryOperator>(&Core);
      Assignment && Assignment->isAssignmentOp())
    return isStatusTyped(coreOf(*Assignment->getRHS()), Body);
  return Body.StatusHolders.contains(localNamedBy(Core));
}

const Library *libraryOf(const Expr &Core, const UnitContext &Unit) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Core);
      Name && isa<EnumConstantDecl>(Name->getDecl()))
    return Unit.Statuses.libraryOf(Unit.AST.getCanonicalTagType(
        cast<EnumDecl>(Name->getDecl()->getDeclContext())));
  return Unit.Statuses.libraryOf(Core.getType());
}

/// Whether \p Constant is a status that is neither success nor a failure, such
/// as "not ready".
static bool isBenign(const Expr &Constant, const FunctionBody &Body) {
  const auto *Name = dyn_cast<DeclRefExpr>(&coreOf(Constant));
  const Library *From = Name ? libraryOf(*Name, Body.Unit) : nullptr;
  return From && Name->getDecl()->getName() == From->Benign;
}

static std::optional<FailureTest>
testOf(const Expr &Condition, const FunctionBody &Body, unsigned Depth);

static std::optional<FailureTest> negated(std::optional<FailureTest> Test) {
  if (Test)
    Test->FailedWhen = !Test->FailedWhen;
  return Test;
}

static std::optional<FailureTest>
testOfComparison(const BinaryOperator &Comparison, const FunctionBody &Body,
                 unsigned Depth) {
  const Expr *Subject = Comparison.getLHS(), *Other = Comparison.getRHS();
  BinaryOperatorKind Operator = Comparison.getOpcode();
  if (constantOf(*Subject, Body.Unit.AST)) {
    std::swap(Subject, Other);
    Operator = BinaryOperator::reverseComparisonOp(Operator);
  }
  std::optional<int64_t> Constant = constantOf(*Other, Body.Unit.AST);
  if (!Constant || isBenign(*Other, Body))
    return std::nullopt;

  // A value that is compared with a status constant is taken to be a status.
  bool IsStatus = libraryOf(coreOf(*Other), Body.Unit) ||
                  holdsStatus(coreOf(*Subject), Body);
  if (isSuccessValue(*Constant)) {
    std::optional<FailureTest> Truth =
        IsStatus ? FailureTest{&coreOf(*Subject), true}
                 : testOf(*Subject, Body, Depth);
    bool IsNonZero =
        Operator == BO_NE || Operator == BO_LT || Operator == BO_GT;
    return IsNonZero ? Truth : negated(Truth);
  }
  if (!Comparison.isEqualityOp() || !IsStatus)
    return std::nullopt;
  return FailureTest{&coreOf(*Subject), Operator == BO_EQ};
}

static const ReturnStmt *finalReturnOf(const Stmt *Branch) {
  return dyn_cast_or_null<ReturnStmt>(lastStatementOf(Branch));
}

/// If the result of \p Callee only tells whether a status has failed, returns
/// the truth value that means failure.
static std::optional<bool> resultOnFailure(const FunctionBody &Callee,
                                           unsigned Depth) {
  // This maps each return that ends a branch on a status to whether the status
  // has failed on that branch.
  llvm::DenseMap<const ReturnStmt *, bool> Guarded;
  llvm::SmallSet<bool, 2> OnFailure, Otherwise;
  // After `if (e == cudaSuccess) return true;`, later returns mean failure.
  bool SuccessHasReturned = false;
  for (const Stmt *S : Callee.Statements) {
    if (const auto *If = dyn_cast<IfStmt>(S); If && If->getCond())
      if (auto Test = testOf(*If->getCond(), Callee, Depth)) {
        Guarded[finalReturnOf(If->getThen())] = Test->FailedWhen;
        Guarded[finalReturnOf(If->getElse())] = !Test->FailedWhen;
      }
    const auto *Return = dyn_cast<ReturnStmt>(S);
    if (!Return || !Return->getRetValue())
      continue;
    const Expr &Value = *Return->getRetValue();
    bool HasFailed = Guarded.lookup_or(Return, SuccessHasReturned);
    SuccessHasReturned |= !Guarded.lookup_or(Return, true);
    if (std::optional<int64_t> Constant = constantOf(Value, Callee.Unit.AST))
      (HasFailed ? OnFailure : Otherwise).insert(*Constant != 0);
    else if (auto Test = testOf(Value, Callee, Depth))
      OnFailure.insert(Test->FailedWhen);
    else
      return std::nullopt;
  }
  if (OnFailure.size() != 1 || Otherwise.contains(*OnFailure.begin()))
    return std::nullopt;
  return *OnFailure.begin();
}

/// Handles the truth test of a std::error_code that was made from a status.
static std::optional<FailureTest> testOfErrorCode(const CXXMemberCallExpr &Call,
                                                  const FunctionBody &Body) {
  const CXXRecordDecl *Class = Call.getRecordDecl();
  if (!isa_and_nonnull<CXXConversionDecl>(Call.getMethodDecl()) || !Class ||
      Class->getName() != "error_code")
    return std::nullopt;
  const Expr *Object = Call.getImplicitObjectArgument();
  const VarDecl *Local = localNamedBy(*Object);
  for (const Expr *Value : Local ? Body.valuesOf(*Local) : ArrayRef(Object))
    for (const Stmt *Operand : Value->IgnoreImplicit()->children())
      if (const auto *Argument = dyn_cast_or_null<Expr>(Operand);
          Argument && holdsStatus(coreOf(*Argument), Body))
        return FailureTest{&coreOf(*Argument), true};
  return std::nullopt;
}

/// Handles `succeeded(status)`, and wrappers that turn a failure into false or
/// -1.
static std::optional<FailureTest>
testOfCall(const CallExpr &Call, const FunctionBody &Body, unsigned Depth) {
  const UnitContext &Unit = Body.Unit;
  const FunctionDecl *Callee = Call.getDirectCallee();
  if (!Callee || Unit.isLibraryFunction(*Callee) || !Callee->getBody(Callee))
    return std::nullopt;
  std::pair Key(Callee, Depth);
  if (!Unit.ResultsOnFailure.contains(Key)) {
    std::optional<bool> Found =
        resultOnFailure(FunctionBody(Unit, *Callee), Depth);
    Unit.ResultsOnFailure[Key] = Found;
  }
  std::optional<bool> Result = Unit.ResultsOnFailure.lookup(Key);
  if (!Result)
    return std::nullopt;
  for (const Expr *Argument : argumentsOf(Call))
    if (holdsStatus(coreOf(*Argument), Body))
      return FailureTest{&coreOf(*Argument), *Result};
  return FailureTest{&Call, *Result};
}

/// Handles `status == cudaSuccess ? 0 : -1`.
static std::optional<FailureTest>
testOfChoice(const ConditionalOperator &Choice, const FunctionBody &Body,
             unsigned Depth) {
  std::optional<int64_t> Then =
      constantOf(*Choice.getTrueExpr(), Body.Unit.AST);
  std::optional<int64_t> Else =
      constantOf(*Choice.getFalseExpr(), Body.Unit.AST);
  if (!Then || !Else || (*Then != 0) == (*Else != 0))
    return std::nullopt;
  std::optional<FailureTest> Test = testOf(*Choice.getCond(), Body, Depth);
  return *Then ? Test : negated(Test);
}

/// A local is a failure test if all the values assigned to it, apart from
/// constants, are failure tests with the same polarity.
static std::optional<FailureTest>
testOfFlag(const VarDecl &Flag, const FunctionBody &Body, unsigned Depth) {
  if (Body.valuesOf(Flag).size() > MaxFlagValues)
    return std::nullopt;
  std::optional<FailureTest> Common;
  for (const Expr *Value : Body.valuesOf(Flag)) {
    if (constantOf(*Value, Body.Unit.AST))
      continue;
    std::optional<FailureTest> Test = testOf(*Value, Body, Depth);
    if (!Test || (Common && Common->FailedWhen != Test->FailedWhen))
      return std::nullopt;
    Common = Test;
  }
  return Common;
}

static std::optional<FailureTest>
testOf(const Expr &Condition, const FunctionBody &Body, unsigned Depth) {
  const Expr &Core = coreOf(Condition);
  if (holdsStatus(Core, Body))
    return FailureTest{&Core, true};
  if (const auto *Not = dyn_cast<UnaryOperator>(&Core);
      Not && Not->getOpcode() == UO_LNot)
    return negated(testOf(*Not->getSubExpr(), Body, Depth));
  if (const auto *Comparison = dyn_cast<BinaryOperator>(&Core);
      Comparison && Comparison->isComparisonOp() &&
      Comparison->getOpcode() != BO_Cmp)
    return testOfComparison(*Comparison, Body, Depth);

  if (Depth == MaxIndirections)
    return std::nullopt;
  // The CFG splits `a != ok || b != ok` into two branches, but it is seen whole
  // under a `!` or as the value of a flag.
  if (const auto *Logical = dyn_cast<BinaryOperator>(&Core);
      Logical && Logical->isLogicalOp()) {
    auto Left = testOf(*Logical->getLHS(), Body, Depth + 1);
    auto Right = testOf(*Logical->getRHS(), Body, Depth + 1);
    return Left && Right && Left->FailedWhen == Right->FailedWhen
               ? Right
               : std::nullopt;
  }
  if (const auto *Conversion = dyn_cast<CXXMemberCallExpr>(&Core))
    if (std::optional<FailureTest> Test = testOfErrorCode(*Conversion, Body))
      return Test;
  if (const auto *Call = dyn_cast<CallExpr>(&Core))
    return testOfCall(*Call, Body, Depth + 1);
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&Core))
    return testOfChoice(*Choice, Body, Depth + 1);
  const VarDecl *Flag = localNamedBy(Core);
  return Flag ? testOfFlag(*Flag, Body, Depth + 1) : std::nullopt;
}

std::optional<FailureTest> failureTestOf(const Expr &Condition,
                                         const FunctionBody &Body) {
  return testOf(Condition, Body, 0);
}

std::optional<bool> failsOwnCodeWhen(const Expr &Condition) {
  const auto *Comparison = dyn_cast<BinaryOperator>(&coreOf(Condition));
  if (!Comparison || !Comparison->isEqualityOp())
    return std::nullopt;
  for (const Expr *Side : {Comparison->getLHS(), Comparison->getRHS()})
    if (const auto *Name = dyn_cast<DeclRefExpr>(&coreOf(*Side));
        Name && isa<EnumConstantDecl>(Name->getDecl()) &&
        Name->getDecl()->getName().ends_with_insensitive("success"))
      return Comparison->getOpcode() == BO_NE;
  return std::nullopt;
}

bool returnsFailureTest(const FunctionBody &Function) {
  return resultOnFailure(Function, 1).has_value();
}

bool failureCanGive(const Expr &Condition, bool Holds,
                    const FunctionBody &Body) {
  if (std::optional<FailureTest> Test = failureTestOf(Condition, Body))
    return Test->FailedWhen == Holds;
  const Expr &Core = coreOf(Condition);
  if (const auto *Not = dyn_cast<UnaryOperator>(&Core);
      Not && Not->getOpcode() == UO_LNot)
    return failureCanGive(*Not->getSubExpr(), !Holds, Body);
  const auto *Logical = dyn_cast<BinaryOperator>(&Core);
  return Logical && Logical->isLogicalOp() &&
         (failureCanGive(*Logical->getLHS(), Holds, Body) ||
          failureCanGive(*Logical->getRHS(), Holds, Body));
}

bool isFailureCase(const SwitchCase *Label, const SwitchStmt &Switch,
                   const FunctionBody &Body) {
  if (!Switch.getCond() || !holdsStatus(coreOf(*Switch.getCond()), Body))
    return false;
  auto IsSuccess = [&](const CaseStmt &Case) {
    std::optional<int64_t> Value = constantOf(*Case.getLHS(), Body.Unit.AST);
    return Value && isSuccessValue(*Value);
  };
  if (const auto *Case = dyn_cast_or_null<CaseStmt>(Label))
    return !IsSuccess(*Case) && !isBenign(*Case->getLHS(), Body);
  for (const SwitchCase *Other = Switch.getSwitchCaseList(); Other;
       Other = Other->getNextSwitchCase())
    if (const auto *Case = dyn_cast<CaseStmt>(Other); Case && IsSuccess(*Case))
      return true;
  return false;
}

} // namespace cutidy
