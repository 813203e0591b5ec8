#include "checks/analysis/flow/Access.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cutidy {

/// Whether \p Parent designates the same object as \p Child, or one of its
/// elements.
static bool designatesPartOf(const Stmt &Parent, const Expr &Child,
                             const ParentMap &Parents) {
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&Parent))
    return Element->getBase() == &Child;
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Parent))
    return Unary->getOpcode() == UO_Deref;
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Parent))
    return Operator->getOperator() == OO_Subscript &&
           Operator->getArg(0) == &Child;
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(&Parent)) {
    const Stmt *Outer = Parents.getParentIgnoreParens(Cast);
    return Cast->isGLValue() || (Cast->getType()->isPointerType() && Outer &&
                                 designatesPartOf(*Outer, *Cast, Parents));
  }
  return isa<ParenExpr>(Parent);
}

static bool initializesReference(const DeclStmt &Declaration,
                                 const Expr &Value) {
  return llvm::any_of(Declaration.decls(), [&](const Decl *Declared) {
    const auto *Variable = dyn_cast<VarDecl>(Declared);
    // The hidden reference of a range-based loop leaves the range as it is.
    return Variable && Variable->getInit() == &Value &&
           !Variable->isImplicit() && Variable->getType()->isReferenceType();
  });
}

Access accessBy(const Expr &Name, const ParentMap &Parents) {
  const Expr *Object = &Name;
  const Stmt *Parent = Parents.getParent(Object);
  for (; Parent && designatesPartOf(*Parent, *Object, Parents);
       Parent = Parents.getParent(Object))
    Object = cast<Expr>(Parent);
  if (!Parent)
    return Access::Reads;

  if (const auto *Binary = dyn_cast<BinaryOperator>(Parent)) {
    if (!Binary->isAssignmentOp() || Binary->getLHS() != Object)
      return Access::Reads;
    return Binary->isCompoundAssignmentOp() ? Access::Updates : Access::Assigns;
  }
  if (const auto *Unary = dyn_cast<UnaryOperator>(Parent)) {
    if (Unary->getOpcode() != UO_AddrOf)
      return Unary->isIncrementDecrementOp() ? Access::Updates : Access::Reads;
    return isa_and_nonnull<CallExpr>(Parents.getParentIgnoreParenCasts(Unary))
               ? Access::PassesByReference
               : Access::Aliases;
  }
  if (const auto *Declaration = dyn_cast<DeclStmt>(Parent))
    return initializesReference(*Declaration, *Object) ? Access::Aliases
                                                       : Access::Reads;
  // An operand that is only read has an lvalue-to-rvalue conversion as its
  // parent, unless the expression is type-dependent.
  const auto *User = dyn_cast<Expr>(Parent);
  if (isa<LambdaExpr, CXXConstructExpr, InitListExpr>(Parent))
    return Object->isGLValue() ? Access::Aliases : Access::Reads;
  if (!User || User->isTypeDependent() || !Object->isGLValue() ||
      Object->getType().isConstQualified())
    return Access::Reads;
  const auto *Member = dyn_cast<MemberExpr>(User);
  return isa<CallExpr>(User) ||
                 (Member && isa<CXXMethodDecl>(Member->getMemberDecl()))
             ? Access::PassesByReference
             : Access::Reads;
}

} // namespace cutidy
