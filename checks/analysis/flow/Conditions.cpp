#include "checks/analysis/flow/Conditions.h"
#include "checks/analysis/Expressions.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace cutidy {

/// Each assignment to a variable needs a step for each condition that reads it.
/// Once there are more than this many of both, no condition is added.
constexpr size_t MaxPairedUses = 16;

static bool isZero(const Expr &Value, ASTContext &AST) {
  if (Value.getType().isNull())
    return false;
  return constantOf(Value, AST) == 0 ||
         Value.isNullPointerConstant(AST, Expr::NPC_ValueDependentIsNotNull);
}

/// If \p Condition is a comparison, an operand that names \p Counter is
/// replaced by \p Start.
Conditions::NormalForm Conditions::normalFormOf(const Expr &Condition,
                                                const VarDecl *Counter,
                                                const Expr *Start) const {
  ASTContext &AST = Body.Unit.AST;
  const Expr &Core = coreOf(Condition);
  if (const auto *Not = dyn_cast<UnaryOperator>(&Core);
      Not && Not->getOpcode() == UO_LNot)
    return normalFormOf(*Not->getSubExpr()).negated();
  const auto *Binary = dyn_cast<BinaryOperator>(&Core);
  if (Binary && Binary->getOpcode() == BO_Assign)
    return normalFormOf(*Binary->getLHS());
  if (!Binary || !(Binary->isEqualityOp() || Binary->isRelationalOp()))
    return {&Core};

  auto Operand = [&](const Expr *Side) {
    return &coreOf(Counter && localNamedBy(*Side) == Counter ? *Start : *Side);
  };
  const Expr *Left = Operand(Binary->getLHS());
  const Expr *Right = Operand(Binary->getRHS());
  BinaryOperatorKind Operator = Binary->getOpcode();
  if (Binary->isEqualityOp()) {
    if (constantOf(*Left, AST) || isZero(*Left, AST))
      std::swap(Left, Right);
    if (isZero(*Right, AST))
      return normalFormOf(*Left).negated(Operator == BO_EQ);
    return {Left, Right, NormalForm::Plain, Operator == BO_NE};
  }
  if (Operator == BO_GT || Operator == BO_LE)
    std::swap(Left, Right);
  bool IsNegated = Operator == BO_GE || Operator == BO_LE;
  if (isZero(*Left, AST) && !Right->getType().isNull() &&
      Right->getType()->isUnsignedIntegerType())
    return normalFormOf(*Right).negated(IsNegated);
  return {Left, Right, NormalForm::Less, IsNegated};
}

/// Whether \p Call is assumed to have no side effects: a const method such as
/// size(), a subscript, or an overloaded comparison.
static bool isObserver(const CallExpr &Call) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.getDirectCallee());
  if (!Method)
    return isa<CXXOperatorCallExpr>(Call) &&
           cast<CXXOperatorCallExpr>(Call).isComparisonOp();
  return Method->getOverloadedOperator() == OO_Subscript ||
         (Method->isConst() && Method->getOverloadedOperator() != OO_Call);
}

static bool mayDifferNextTime(const Stmt &S) {
  if (const auto *Call = dyn_cast<CallExpr>(&S))
    return !isObserver(*Call);
  if (const auto *Unary = dyn_cast<UnaryOperator>(&S))
    return Unary->isIncrementDecrementOp();
  if (const auto *Binary = dyn_cast<BinaryOperator>(&S))
    return Binary->isAssignmentOp();
  return isa<OpaqueValueExpr, LambdaExpr, AtomicExpr, CXXNewExpr>(S);
}

bool Conditions::collectReads(const Stmt &S,
                              SmallVectorImpl<const ValueDecl *> &To) const {
  if (const auto *Value = dyn_cast<Expr>(&S);
      !Value || Value->getType().isNull() || Value->containsErrors() ||
      Body.statusCallAt(&S) || Value->getType().isVolatileQualified())
    return false;
  if (const auto *Name = dyn_cast<DeclRefExpr>(&S))
    To.push_back(Name->getDecl());
  else if (const auto *Member = dyn_cast<MemberExpr>(&S))
    To.push_back(Member->getMemberDecl());
  else if (mayDifferNextTime(S))
    return false;
  return llvm::all_of(
      evaluatedChildren(S, Body.Unit.AST),
      [&](const Stmt *Child) { return collectReads(*Child, To); });
}

std::optional<Conditions::Test> Conditions::add(const Expr &Condition) {
  return add(normalFormOf(Condition));
}

Conditions::Test Conditions::addOutcome(const Expr &Chain) {
  auto [Entry, IsNew] = Outcomes.try_emplace(&Chain, Forms.size());
  if (IsNew)
    Forms.push_back({&Chain});
  return {Entry->second};
}

std::optional<Conditions::Test> Conditions::outcomeOf(const Expr &Chain) const {
  auto Found = Outcomes.find(&Chain);
  return Found == Outcomes.end() ? std::nullopt
                                 : std::optional(Test{Found->second});
}

/// Returns the counter that the init statement of \p Loop sets, and its first
/// value.
static std::pair<const VarDecl *, const Expr *> counterOf(const ForStmt &Loop) {
  if (const auto *Declaration = dyn_cast_or_null<DeclStmt>(Loop.getInit()))
    if (const auto *Counter = dyn_cast<VarDecl>(*Declaration->decl_begin()))
      return {Counter, Counter->getInit()};
  if (const auto *Assignment = dyn_cast_or_null<BinaryOperator>(Loop.getInit());
      Assignment && Assignment->getOpcode() == BO_Assign)
    return {localNamedBy(*Assignment->getLHS()), Assignment->getRHS()};
  return {};
}

std::optional<Conditions::FirstIteration>
Conditions::addFirstIteration(const Stmt &Loop) {
  if (const auto *Ranged = dyn_cast<CXXForRangeStmt>(&Loop)) {
    const Expr &Range = *Ranged->getRangeInit()->IgnoreImplicit();
    if (Range.getType()->isConstantArrayType() ||
        isa<CXXStdInitializerListExpr>(Range))
      return true;
    return add({&coreOf(Range), nullptr, NormalForm::HasElements});
  }
  const auto *Counted = dyn_cast<ForStmt>(&Loop);
  if (!Counted || !isa_and_nonnull<BinaryOperator>(Counted->getCond()) ||
      !cast<BinaryOperator>(Counted->getCond())->isComparisonOp())
    return std::nullopt;
  auto [Counter, Start] = counterOf(*Counted);
  if (!Counter || !Start)
    return std::nullopt;

  NormalForm Form = normalFormOf(*Counted->getCond(), Counter, Start);
  if (std::optional<bool> Constant = evaluate(Form))
    return *Constant;
  return add(Form);
}

std::optional<bool> Conditions::evaluate(const NormalForm &Form,
                                         const ValueDecl *Variable,
                                         int64_t Value) const {
  auto ValueOf = [&](const Expr &Side) -> std::optional<int64_t> {
    if (Variable && localNamedBy(Side) == Variable)
      return Value;
    return constantOf(Side, Body.Unit.AST);
  };
  std::optional<int64_t> Left = ValueOf(*Form.Left);
  if (Left && !Form.Right)
    return (*Left != 0) != Form.IsNegated;
  std::optional<int64_t> Right = Left ? ValueOf(*Form.Right) : std::nullopt;
  if (!Right)
    return std::nullopt;
  return (Form.Kind == NormalForm::Less ? *Left < *Right : *Left == *Right) !=
         Form.IsNegated;
}

SmallVector<Conditions::Test, 2>
Conditions::impliedBy(const ValueDecl &Variable, int64_t Value) const {
  SmallVector<Test, 2> Implied;
  for (unsigned Number : readersOf(Variable))
    if (std::optional<bool> Holds = evaluate(Forms[Number], &Variable, Value))
      Implied.push_back({Number, !*Holds});
  return Implied;
}

std::optional<Conditions::Test> Conditions::add(const NormalForm &Form) {
  llvm::FoldingSetNodeID Key;
  Key.AddInteger(unsigned(Form.Kind));
  SmallVector<const ValueDecl *, 4> Reads;
  for (const Expr *Side : {Form.Left, Form.Right}) {
    if (!Side)
      continue;
    if (!collectReads(*Side, Reads))
      return std::nullopt;
    Side->Profile(Key, Body.Unit.AST, /*Canonical=*/true);
  }

  if (!Numbers.contains(Key) && llvm::any_of(Reads, [&](const ValueDecl *Read) {
        const auto *Local = dyn_cast<VarDecl>(Read);
        return Local && readersOf(*Local).size() > MaxPairedUses &&
               Body.valuesOf(*Local).size() > MaxPairedUses;
      }))
    return std::nullopt;
  auto [Entry, IsNew] = Numbers.try_emplace(Key, Forms.size());
  if (IsNew) {
    Forms.push_back({Form.Left, Form.Right, Form.Kind});
    for (const ValueDecl *Read : Reads)
      Readers[Read].push_back(Entry->second);
    if (const auto *Name = dyn_cast<DeclRefExpr>(Form.Left);
        Name && !Form.Right && Form.Kind == NormalForm::Plain)
      TruthTests[Name->getDecl()] = Entry->second;
  }
  return Test{Entry->second, Form.IsNegated};
}

std::optional<unsigned>
Conditions::truthTestOf(const ValueDecl &Variable) const {
  auto Found = TruthTests.find(&Variable);
  return Found == TruthTests.end() ? std::nullopt
                                   : std::optional(Found->second);
}

ArrayRef<unsigned> Conditions::readersOf(const ValueDecl &Variable) const {
  auto Found = Readers.find(&Variable);
  return Found == Readers.end() ? ArrayRef<unsigned>() : Found->second;
}

} // namespace cutidy
