// Reports a factorisation or solver whose `info` output is null or never read.

#include "checks/TidyCheck.h"
#include "checks/analysis/BrokenCode.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/FunctionRoles.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cutidy {

static bool isNullPointer(const Expr &Value, ASTContext &AST) {
  return coreOf(Value).isNullPointerConstant(AST,
                                             Expr::NPC_ValueDependentIsNotNull);
}

/// Returns the argument for the last `int *`, if \p Call has an info output.
static const Expr *infoArgumentOf(const StatusCall &Call,
                                  const UnitContext &Unit) {
  if (!reportsThroughInfo(plainNameOf(Call.Callee)))
    return nullptr;
  const Expr *Last = nullptr;
  for (auto [Index, Argument] : llvm::enumerate(argumentsOf(*Call.Call))) {
    // Without the library's header there are no parameters.
    bool IsDeclared = Index < Call.Callee->getNumParams();
    QualType Type = IsDeclared ? Call.Callee->getParamDecl(Index)->getType()
                               : Argument->getType();
    if (Unit.AST.hasSameUnqualifiedType(
            Type, Unit.AST.getPointerType(Unit.AST.IntTy)) ||
        (!IsDeclared && !isa<IntegerLiteral>(coreOf(*Argument)) &&
         isNullPointer(*Argument, Unit.AST)))
      Last = Argument;
  }
  return Last;
}

/// Returns the local into whose memory \p Pointer points, as for `info + 1` and
/// `thrust::raw_pointer_cast(info.data())`.
static const VarDecl *bufferOf(const Expr &Pointer, const UnitContext &Unit) {
  const Expr &Core = coreOf(*Pointer.IgnoreUnlessSpelledInSource());
  if (const auto *Sum = dyn_cast<BinaryOperator>(&Core);
      Sum && Sum->isAdditiveOp())
    return bufferOf(*Sum->getLHS(), Unit);
  if (const auto *Address = dyn_cast<UnaryOperator>(&Core))
    if (const auto *Element =
            dyn_cast<ArraySubscriptExpr>(Address->getSubExpr()->IgnoreParens());
        Element && Address->getOpcode() == UO_AddrOf)
      return bufferOf(*Element->getBase(), Unit);
  if (const auto *Call = dyn_cast<CallExpr>(&Core)) {
    const FunctionDecl *Callee = Call->getDirectCallee();
    if (!Callee || !findTemplateLibrary(outermostNamespaceOf(*Callee)))
      return nullptr;
    if (const auto *Member = dyn_cast<CXXMemberCallExpr>(Call))
      return bufferOf(*Member->getImplicitObjectArgument(), Unit);
    return Call->getNumArgs() == 1 ? bufferOf(*Call->getArg(0), Unit) : nullptr;
  }
  const VarDecl *Local = localNamedBy(Core);
  return isa_and_nonnull<ParmVarDecl>(Local) ? nullptr : Local;
}

/// Returns the GPU call that has \p Name in one of its arguments, or null.
static const StatusCall *statusCallGiven(const DeclRefExpr &Name,
                                         const FunctionBody &Body) {
  for (const Stmt *Outer = &Name; isa_and_nonnull<Expr>(Outer);
       Outer = Body.parents().getParent(Outer))
    if (const StatusCall *Call = Body.statusCallAt(Outer))
      return libraryByName(plainNameOf(Call->Callee)) ? Call : nullptr;
  return nullptr;
}

/// Whether \p Name only tells whether the pointer is null, or makes it so.
static bool isNullTestOrReset(const DeclRefExpr &Name,
                              const FunctionBody &Body) {
  const Stmt *User =
      Body.parents().getParent(&withWrappers(Name, Body.parents()));
  if (const auto *Binary = dyn_cast_or_null<BinaryOperator>(User))
    return isNullPointer(*Binary->getRHS(), Body.Unit.AST);
  return isa_and_nonnull<IfStmt>(User);
}

/// Whether \p Buffer has memory of its own that nothing ever reads.
static bool isNeverRead(const VarDecl &Buffer, const FunctionBody &Body) {
  const CXXRecordDecl *Class = Buffer.getType()->getAsCXXRecordDecl();
  bool OwnsMemory = Class && Class->getName().ends_with("vector");
  if (!OwnsMemory &&
      !llvm::all_of(Body.valuesOf(Buffer), [&](const Expr *Value) {
        return isNullPointer(*Value, Body.Unit.AST);
      }))
    return false;
  for (const DeclRefExpr *Name : Body.mentionsOf(Buffer)) {
    const StatusCall *User = statusCallGiven(*Name, Body);
    if (!User && !isNullTestOrReset(*Name, Body))
      return false;
    if (!User)
      continue;
    StringRef Callee = User->Callee->getName();
    OwnsMemory |= preparesBuffer(Callee);
    // Another routine writes it too. All else that is not known may copy it.
    if (!preparesBuffer(Callee) && !soundsLikeRelease(Callee) &&
        (User->Lib->isInEveryToolkit() || isGetter(Callee)))
      return false;
  }
  return OwnsMemory && lastDroppedUse(Buffer, Body).isInvalid();
}

namespace {
class UnreadInfoCheck : public TidyCheck {
  void inspect(const FunctionBody &Body, Reporter &Out) const override;
};

void UnreadInfoCheck::inspect(const FunctionBody &Body, Reporter &Out) const {
  llvm::DenseMap<const VarDecl *, bool> IsUnread;
  for (const StatusCall &Call : Body.StatusCalls) {
    const Expr *Info = infoArgumentOf(Call, Body.Unit);
    if (!Info)
      continue;
    const VarDecl *Buffer = bufferOf(*Info, Body.Unit);
    if (Buffer && !IsUnread.contains(Buffer))
      IsUnread[Buffer] = isNeverRead(*Buffer, Body);
    if (Buffer ? !IsUnread[Buffer] : !isNullPointer(*Info, Body.Unit.AST))
      continue;
    Finding *Found = Out.report(
        *Call.Call, Body,
        "a matrix that '" + calleeName(*Call.Call, Body.Unit.AST) +
            "' cannot handle would pass as success: its info output " +
            (Buffer ? "is never read" : "is null"));
    if (!Found)
      continue;
    Found->Fixes.WhyNone = "only you know what to do about such a matrix";
    if (Buffer)
      Out.note(*Found, Buffer->getLocation(),
               "nothing copies or reads '" + Buffer->getName() + "'");
  }
}
} // namespace

const TidyCheck &unreadInfoCheck() {
  static const UnreadInfoCheck Check;
  return Check;
}

} // namespace cutidy
