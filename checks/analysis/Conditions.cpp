#include "checks/analysis/Conditions.h"
#include "checks/analysis/FailureTests.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cutidy {
namespace {

/// `Left`, `Left == Right` or `Left < Right`, or its opposite.
struct NormalForm {
  const Expr *Left = nullptr;
  const Expr *Right = nullptr;
  bool IsLess = false;
  bool IsNegated = false;
};

} // namespace

static NormalForm negated(NormalForm Form, bool Negate = true) {
  Form.IsNegated ^= Negate;
  return Form;
}

static bool isZero(const Expr &Value, ASTContext &AST) {
  return constantOf(Value, AST) == 0 ||
         Value.isNullPointerConstant(AST, Expr::NPC_ValueDependentIsNotNull);
}

static NormalForm normalFormOf(const Expr &Condition, ASTContext &AST) {
  const Expr &Core = coreOf(Condition);
  if (const auto *Not = dyn_cast<UnaryOperator>(&Core);
      Not && Not->getOpcode() == UO_LNot)
    return negated(normalFormOf(*Not->getSubExpr(), AST));
  const auto *Binary = dyn_cast<BinaryOperator>(&Core);
  if (Binary && Binary->getOpcode() == BO_Assign)
    return normalFormOf(*Binary->getLHS(), AST);
  if (!Binary || !(Binary->isEqualityOp() || Binary->isRelationalOp()))
    return {&Core};

  const Expr *Left = &coreOf(*Binary->getLHS());
  const Expr *Right = &coreOf(*Binary->getRHS());
  BinaryOperatorKind Operator = Binary->getOpcode();
  if (Binary->isEqualityOp()) {
    if (constantOf(*Left, AST) || isZero(*Left, AST))
      std::swap(Left, Right);
    if (isZero(*Right, AST))
      return negated(normalFormOf(*Left, AST), Operator == BO_EQ);
    return {Left, Right, false, Operator == BO_NE};
  }
  if (Operator == BO_GT || Operator == BO_LE)
    std::swap(Left, Right);
  bool IsNegated = Operator == BO_GE || Operator == BO_LE;
  if (isZero(*Left, AST) && Right->getType()->isUnsignedIntegerType())
    return negated(normalFormOf(*Right, AST), IsNegated);
  return {Left, Right, true, IsNegated};
}

/// size(), empty(), operator[] and other const methods.
static bool isObserver(const CallExpr &Call) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.getDirectCallee());
  if (!Method)
    return isa<CXXOperatorCallExpr>(Call) &&
           cast<CXXOperatorCallExpr>(Call).isComparisonOp();
  return Method->getOverloadedOperator() == OO_Subscript ||
         (Method->isConst() && Method->getOverloadedOperator() != OO_Call);
}

bool Conditions::collectReads(const Stmt &S,
                              SmallVectorImpl<const ValueDecl *> &To) const {
  if (const auto *Value = dyn_cast<Expr>(&S);
      !Value || Value->containsErrors() || Body.statusCallAt(&S) ||
      Value->getType().isVolatileQualified())
    return false;
  if (const auto *Name = dyn_cast<DeclRefExpr>(&S))
    To.push_back(Name->getDecl());
  else if (const auto *Member = dyn_cast<MemberExpr>(&S))
    To.push_back(Member->getMemberDecl());
  else if (const auto *Call = dyn_cast<CallExpr>(&S);
           Call && !isObserver(*Call))
    return false;
  else if (const auto *Unary = dyn_cast<UnaryOperator>(&S);
           Unary && Unary->isIncrementDecrementOp())
    return false;
  else if (const auto *Binary = dyn_cast<BinaryOperator>(&S);
           (Binary && Binary->isAssignmentOp()) ||
           isa<OpaqueValueExpr, LambdaExpr, AtomicExpr, CXXNewExpr>(S))
    return false;
  return llvm::all_of(
      evaluatedChildren(S, Body.Unit.AST),
      [&](const Stmt *Child) { return collectReads(*Child, To); });
}

std::optional<Conditions::Test> Conditions::add(const Expr &Condition) {
  NormalForm Form = normalFormOf(Condition, Body.Unit.AST);
  llvm::FoldingSetNodeID Key;
  Key.AddBoolean(Form.IsLess);
  SmallVector<const ValueDecl *, 4> Reads;
  for (const Expr *Side : {Form.Left, Form.Right}) {
    if (!Side)
      continue;
    if (!collectReads(*Side, Reads))
      return std::nullopt;
    Side->Profile(Key, Body.Unit.AST, /*Canonical=*/true);
  }

  auto [Entry, IsNew] = Numbers.try_emplace(Key, Numbers.size());
  if (IsNew) {
    for (const ValueDecl *Read : Reads)
      Readers[Read].push_back(Entry->second);
    if (const auto *Name = dyn_cast<DeclRefExpr>(Form.Left);
        Name && !Form.Right)
      Truths[Name->getDecl()] = Entry->second;
  }
  return Test{Entry->second, Form.IsNegated};
}

std::optional<unsigned> Conditions::truthOf(const ValueDecl &Variable) const {
  auto Found = Truths.find(&Variable);
  return Found == Truths.end() ? std::nullopt : std::optional(Found->second);
}

ArrayRef<unsigned> Conditions::readersOf(const ValueDecl &Variable) const {
  auto Found = Readers.find(&Variable);
  return Found == Readers.end() ? ArrayRef<unsigned>() : Found->second;
}

} // namespace cutidy
