#include "checks/analysis/StatusUse.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/FunctionRoles.h"
#include "checks/platform/Frameworks.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace cutidy {

/// Whether \p Variable is not a reference, or is one that extends the lifetime
/// of a temporary.
static bool holdsOwnValue(const VarDecl &Variable) {
  if (!Variable.getType()->isReferenceType())
    return true;
  const auto *Full = dyn_cast_or_null<FullExpr>(Variable.getInit());
  return !isa<ParmVarDecl>(Variable) &&
         isa_and_nonnull<MaterializeTemporaryExpr>(Full ? Full->getSubExpr()
                                                        : Variable.getInit());
}

const VarDecl *localNamedBy(const Expr &Name) {
  const auto *Reference = dyn_cast<DeclRefExpr>(Name.IgnoreParenImpCasts());
  if (!Reference || Reference->refersToEnclosingVariableOrCapture())
    return nullptr;
  const auto *Variable = dyn_cast<VarDecl>(Reference->getDecl());
  return Variable && Variable->hasLocalStorage() && holdsOwnValue(*Variable) &&
                 !Variable->isInitCapture()
             ? Variable
             : nullptr;
}

/// Whether \p Parent has the value of \p Child, at most in another type.
static bool forwardsValue(const Stmt &Parent, const Stmt &Child) {
  if (const auto *Cast = dyn_cast<CastExpr>(&Parent))
    return !Cast->getType()->isVoidType() || isa<ImplicitCastExpr>(Cast);
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&Parent))
    return Choice->getCond() != &Child;
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Parent))
    return Binary->getRHS() == &Child &&
           (Binary->isCommaOp() || Binary->isLogicalOp());
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Parent))
    return Unary->getOpcode() == UO_Extension;
  if (const auto *List = dyn_cast<InitListExpr>(&Parent))
    return List->getNumInits() == 1 && List->getType()->isScalarType();
  return isa<ParenExpr, FullExpr, MaterializeTemporaryExpr,
             CXXBindTemporaryExpr, GenericSelectionExpr, ChooseExpr,
             ParenListExpr>(Parent);
}

/// Returns the statement expression `({ ... })` whose value is \p Child, the
/// last statement of \p Block. Returns null if there is none.
static const StmtExpr *statementExprYielding(const Stmt &Block,
                                             const Stmt &Child,
                                             const ParentMap &Parents) {
  const auto *Compound = dyn_cast<CompoundStmt>(&Block);
  return Compound && Compound->body_back() == &Child
             ? dyn_cast_or_null<StmtExpr>(Parents.getParent(Compound))
             : nullptr;
}

static bool usesValue(const Stmt &Parent, const Stmt &Child) {
  if (const auto *If = dyn_cast<IfStmt>(&Parent))
    return If->getCond() == &Child;
  if (const auto *While = dyn_cast<WhileStmt>(&Parent))
    return While->getCond() == &Child;
  if (const auto *Do = dyn_cast<DoStmt>(&Parent))
    return Do->getCond() == &Child;
  if (const auto *For = dyn_cast<ForStmt>(&Parent))
    return For->getCond() == &Child;
  if (const auto *Switch = dyn_cast<SwitchStmt>(&Parent))
    return Switch->getCond() == &Child;
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Parent))
    return !Binary->isCommaOp();
  return isa<Expr, ReturnStmt, CoreturnStmt, AsmStmt>(Parent);
}

static bool isTest(const Stmt &S) {
  const auto *Binary = dyn_cast<BinaryOperator>(&S);
  const auto *Unary = dyn_cast<UnaryOperator>(&S);
  return (Binary && Binary->isComparisonOp()) ||
         (Unary && Unary->getOpcode() == UO_LNot);
}

static bool isStdIgnore(const Expr &Target) {
  const auto *Name = dyn_cast<DeclRefExpr>(Target.IgnoreParenImpCasts());
  return Name && plainNameOf(Name->getDecl()) == "ignore" &&
         Name->getDecl()->getDeclContext()->isNamespace();
}

static StatusUse storedIn(const VarDecl *Variable, const Stmt &Store) {
  // A class may check what it is given, as a throwing wrapper does.
  if (!Variable || !Variable->hasLocalStorage() ||
      Variable->getType()->isRecordType())
    return {UseKind::Read, &Store};
  return {UseKind::Stored, &Store, Variable};
}

static StatusUse useInDeclaration(const DeclStmt &Declaration,
                                  const Stmt &Value) {
  for (const Decl *Declared : Declaration.decls())
    if (const auto *Variable = dyn_cast<VarDecl>(Declared);
        Variable && Variable->getInit() == &Value && holdsOwnValue(*Variable))
      return storedIn(Variable, Declaration);
  return {UseKind::Read, &Value};
}

static StatusUse passedTo(const FunctionDecl *Receiver, const Expr &Call,
                          ArrayRef<const Expr *> Arguments, const Stmt &Value) {
  unsigned Index = llvm::find(Arguments, &Value) - Arguments.begin();
  if (!Receiver || Index >= Arguments.size() ||
      Index >= Receiver->getNumParams())
    return {UseKind::Read, &Value};
  return {UseKind::Passed, &Call, nullptr, Receiver, Index};
}

static StatusUse useInCall(const CallExpr &Call, const Stmt &Value,
                           const ParentMap &Parents) {
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Call);
      Operator && Operator->getOperator() == OO_Equal &&
      isStdIgnore(*Operator->getArg(0)))
    return {UseKind::Dismissed, &Call};
  const FunctionDecl *Receiver = Call.getDirectCallee();
  // `cudaGetErrorString(call);` discards the message, and the status with it.
  if ((Call.getType()->isPointerType() &&
       roleOf(Receiver) == Role::Describes) ||
      (Receiver && Receiver->getIdentifier() && !Call.getType()->isVoidType() &&
       convertsStatus(outermostNamespaceOf(*Receiver), Receiver->getName())))
    if (StatusUse TextUse = useOf(Call, Parents);
        TextUse.Kind == UseKind::Discarded)
      return TextUse;
  return passedTo(isVirtualCall(Call) ? nullptr : Receiver, Call,
                  argumentsOf(Call), Value);
}

static StatusUse useInAssignment(const BinaryOperator &Assignment,
                                 const ParentMap &Parents) {
  if (isStdIgnore(*Assignment.getLHS()))
    return {UseKind::Dismissed, &Assignment};
  // `if ((err = call) != cudaSuccess)` reads the status as well as storing it.
  if (!useOf(Assignment, Parents).isUnused())
    return {UseKind::Read, &Assignment};
  return storedIn(localNamedBy(*Assignment.getLHS()), Assignment);
}

StatusUse useOf(const Expr &Value, const ParentMap &Parents) {
  const Stmt *Child = &Value;
  const Stmt *Parent = Parents.getParent(Child);
  for (; Parent; Child = Parent, Parent = Parents.getParent(Child)) {
    if (const StmtExpr *Block = statementExprYielding(*Parent, *Child, Parents))
      Parent = Block;
    else if (!forwardsValue(*Parent, *Child))
      break;
  }
  // Only a member's initializer has no parent.
  if (!Parent)
    return {UseKind::Read, Child};

  if (isa<CastExpr>(Parent))
    return {UseKind::Dismissed, Parent};
  // A release build may reduce `VERIFY(call == cudaSuccess)` to a comparison
  // whose result is discarded.
  if (isTest(*Parent))
    if (StatusUse TestUse = useOf(*cast<Expr>(Parent), Parents);
        TestUse.Kind == UseKind::Discarded)
      return TestUse;
  if (const auto *Declaration = dyn_cast<DeclStmt>(Parent))
    return useInDeclaration(*Declaration, *Child);
  if (const auto *Call = dyn_cast<CallExpr>(Parent))
    return useInCall(*Call, *Child, Parents);
  if (const auto *Object = dyn_cast<CXXConstructExpr>(Parent))
    return passedTo(Object->getConstructor(), *Object,
                    {Object->getArgs(), Object->getNumArgs()}, *Child);
  if (const auto *Binary = dyn_cast<BinaryOperator>(Parent);
      Binary && Binary->isAssignmentOp() && Binary->getRHS() == Child)
    return useInAssignment(*Binary, Parents);
  return {usesValue(*Parent, *Child) ? UseKind::Read : UseKind::Discarded,
          Child};
}

const VarDecl *localHolding(const Expr &Value) {
  const BinaryOperator *Assignment = asAssignment(Value);
  return localNamedBy(Assignment ? *Assignment->getLHS() : Value);
}

} // namespace cutidy
