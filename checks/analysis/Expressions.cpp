#include "checks/analysis/Expressions.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace cutidy {

StringRef plainNameOf(const NamedDecl *Named) {
  return Named && Named->getIdentifier() ? Named->getName() : "";
}

const Expr &coreOf(const Expr &Value) {
  const Expr *Core = Value.IgnoreParenCasts();
  if (const auto *Call = dyn_cast<CallExpr>(Core);
      Call && Call->getBuiltinCallee() == Builtin::BI__builtin_expect)
    return coreOf(*Call->getArg(0));
  if (const auto *Comma = dyn_cast<BinaryOperator>(Core);
      Comma && Comma->isCommaOp())
    return coreOf(*Comma->getRHS());
  // In a template, `T x(value);` keeps its parentheses as a list with no type.
  if (const auto *List = dyn_cast<ParenListExpr>(Core);
      List && List->getNumExprs() == 1)
    return coreOf(*List->getExpr(0));
  return *Core;
}

const BinaryOperator *asAssignment(const Expr &Value) {
  const auto *Binary = dyn_cast<BinaryOperator>(&Value);
  return Binary && Binary->isAssignmentOp() ? Binary : nullptr;
}

std::optional<int64_t> constantOf(const Expr &Value, const ASTContext &AST) {
  Expr::EvalResult Result;
  if (Value.isValueDependent() || Value.getType().isNull() ||
      !Value.getType()->isIntegralOrEnumerationType() ||
      !Value.EvaluateAsInt(Result, AST))
    return std::nullopt;
  return Result.Val.getInt().tryExtValue();
}

const Stmt &withWrappers(const Stmt &Node, const ParentMap &Parents) {
  const Stmt *Outer = &Node;
  while (isa_and_nonnull<ParenExpr, FullExpr, ImplicitCastExpr,
                         CXXBindTemporaryExpr>(Parents.getParent(Outer)))
    Outer = Parents.getParent(Outer);
  return *Outer;
}

const Stmt *lastStatementOf(const Stmt *Branch) {
  while (const auto *Block = dyn_cast_or_null<CompoundStmt>(Branch))
    Branch = Block->body_back();
  const auto *Value = dyn_cast_or_null<Expr>(Branch);
  return Value ? Value->IgnoreImplicit() : Branch;
}

std::optional<IfChain> ifChainAround(const Stmt &Branch,
                                     const ParentMap &Parents) {
  const auto *First = dyn_cast_or_null<IfStmt>(Parents.getParent(&Branch));
  if (!First)
    return std::nullopt;
  while (const auto *Outer = dyn_cast_or_null<IfStmt>(Parents.getParent(First)))
    First = Outer;
  IfChain Chain{First, {First}};
  while (const auto *If = dyn_cast_or_null<IfStmt>(Chain.Branches.back())) {
    Chain.Branches.back() = If->getThen();
    Chain.Branches.push_back(If->getElse());
  }
  return Chain;
}

const FunctionDecl *patternOf(const FunctionDecl &Function) {
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  return Pattern ? Pattern : &Function;
}

} // namespace cutidy
