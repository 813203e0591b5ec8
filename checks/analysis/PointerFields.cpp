#include "checks/analysis/PointerFields.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/Type.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

namespace cutidy {

static const FieldDecl *asPointerField(const ValueDecl *Declared) {
  const auto *Field = dyn_cast<FieldDecl>(Declared);
  // A union's member can be read by another name.
  return Field && Field->getIdentifier() &&
                 Field->getType()->isFunctionPointerType() &&
                 !Field->getParent()->isUnion()
             ? Field
             : nullptr;
}

/// Takes away what leaves a function or its address the same.
static const Expr *bare(const Expr *Value) {
  Value = Value->IgnoreParenImpCasts();
  const auto *Unary = dyn_cast<UnaryOperator>(Value);
  return Unary && (Unary->getType()->isFunctionType() ||
                   Unary->getSubExpr()->getType()->isFunctionType())
             ? bare(Unary->getSubExpr())
             : Value;
}

const FieldDecl *pointerFieldIn(const Expr &Value) {
  const auto *Member = dyn_cast<MemberExpr>(bare(&Value));
  return Member ? asPointerField(Member->getMemberDecl()) : nullptr;
}

void addStoredPointers(const Stmt &S, StoredPointers &To) {
  if (const auto *Assignment = dyn_cast<BinaryOperator>(&S);
      Assignment && Assignment->getOpcode() == BO_Assign)
    if (const FieldDecl *Field = pointerFieldIn(*Assignment->getLHS()))
      To[bare(Assignment->getRHS())] = Field;

  const auto *List = dyn_cast<InitListExpr>(&S);
  const RecordDecl *Record = List && List->isSemanticForm()
                                 ? List->getType()->getAsRecordDecl()
                                 : nullptr;
  if (!Record || List->isTransparent())
    return;
  // The list has the bases first, and nothing for an unnamed bit-field.
  const auto *Class = dyn_cast<CXXRecordDecl>(Record);
  unsigned Index = Class ? Class->getNumBases() : 0;
  for (const FieldDecl *Field : Record->fields()) {
    if (Index < List->getNumInits() && List->getInit(Index) &&
        asPointerField(Field))
      To[bare(List->getInit(Index))] = Field;
    Index += !Field->isUnnamedBitField();
  }
}

/// Returns the operands of \p S whose values it hands to nothing else.
static SmallVector<const Expr *, 2> consumedBy(const Stmt &S) {
  if (const auto *Call = dyn_cast<CallExpr>(&S))
    return {Call->getCallee()};
  if (const auto *If = dyn_cast<IfStmt>(&S); If && If->getCond())
    return {If->getCond()};
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&S))
    return {Choice->getCond()};
  if (const auto *Not = dyn_cast<UnaryOperator>(&S);
      Not && Not->getOpcode() == UO_LNot)
    return {Not->getSubExpr()};
  const auto *Binary = dyn_cast<BinaryOperator>(&S);
  if (Binary && (Binary->isEqualityOp() || Binary->isLogicalOp()))
    return {Binary->getLHS(), Binary->getRHS()};
  return {};
}

std::vector<const FieldDecl *>
fieldsCopiedIn(ArrayRef<const Stmt *> Statements) {
  std::vector<const FieldDecl *> Copied;
  llvm::SmallPtrSet<const Stmt *, 8> Consumed, Assigned;
  for (const Stmt *S : Statements) {
    for (const Expr *Operand : consumedBy(*S))
      if (pointerFieldIn(*Operand))
        Consumed.insert(bare(Operand));
    // In `a = ops.open = f`, the field hands on what it is given.
    if (const auto *Assignment = dyn_cast<BinaryOperator>(S);
        Assignment && Assignment->getOpcode() == BO_Assign) {
      Assigned.insert(bare(Assignment->getRHS()));
      if (!Assigned.contains(S))
        Consumed.insert(Assignment->getLHS()->IgnoreParens());
    }
    // A field is named with no object in `&Ops::open`.
    const ValueDecl *Named = nullptr;
    if (const auto *Member = dyn_cast<MemberExpr>(S))
      Named = Member->getMemberDecl();
    else if (const auto *Name = dyn_cast<DeclRefExpr>(S))
      Named = Name->getDecl();
    if (Named && asPointerField(Named) && !Consumed.contains(S))
      Copied.push_back(cast<FieldDecl>(Named));
  }
  return Copied;
}

} // namespace cutidy
