#include "checks/fixes/Releases.h"
#include "checks/analysis/Calls.h"
#include "checks/platform/Functions.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"

using namespace clang;

namespace cutidy {

bool isRelease(const StatusCall &Call, const UnitContext &Unit) {
  return soundsLikeRelease(calleeName(*Call.Call, Unit.AST));
}

/// Whether \p Call releases something after the device has been reset, with no
/// other work between. The reset has released it already, so the call fails.
static bool releasesAfterReset(const StatusCall &Call,
                               const FunctionBody &Body) {
  const ParentMap &Parents = Body.parents();
  auto Encloses = [&](const Stmt *Outer) {
    const Stmt *S = Call.Call;
    while (S && S != Outer)
      S = Parents.getParent(S);
    return S != nullptr;
  };
  if (Call.CalleeRole == Role::ResetsDevice || !isRelease(Call, Body.Unit))
    return false;
  // The limit keeps a function of many releases from taking quadratic time.
  constexpr size_t MaxBetween = 100;
  for (const StatusCall &Earlier : llvm::reverse(
           ArrayRef(Body.StatusCalls.data(), Body.statusCallAt(Call.Call))
               .take_back(MaxBetween))) {
    if (Earlier.CalleeRole == Role::ResetsDevice) {
      // A check around the reset may have a block of its own.
      const Stmt *Block = Earlier.Call;
      while (Block &&
             !(isa<CompoundStmt>(Block) && Block->getEndLoc().isFileID()))
        Block = Parents.getParent(Block);
      if (Encloses(Block))
        return true;
    } else if (!isRelease(Earlier, Body.Unit) && !Earlier.readsLastError()) {
      break;
    }
  }
  return false;
}

/// Whether \p Pointer is the address of a variable or member, or is fresh from
/// the host's heap. A class may have an `operator new` for managed memory.
static bool isNoGpuAllocation(const Expr &Pointer) {
  const Expr *Core = Pointer.IgnoreParenCasts();
  if (const auto *New = dyn_cast<CXXNewExpr>(Core))
    return !New->getNumPlacementArgs() &&
           New->getAllocatedType()->isScalarType();
  if (const auto *Call = dyn_cast<CallExpr>(Core))
    return llvm::is_contained({Builtin::BImalloc, Builtin::BIcalloc},
                              Call->getBuiltinCallee());
  const auto *Address = dyn_cast<UnaryOperator>(Core);
  if (!Address || Address->getOpcode() != UO_AddrOf)
    return false;
  const Expr *Object = Address->getSubExpr()->IgnoreParens();
  const auto *Name = dyn_cast<DeclRefExpr>(Object);
  return isa<MemberExpr>(Object) ||
         (Name && !Name->getDecl()->getType()->isReferenceType());
}

/// Whether \p Pointer is a local variable that starts with such a value, and is
/// only read afterwards.
static bool holdsNoGpuAllocation(const Expr &Pointer,
                                 const FunctionBody &Body) {
  const VarDecl *Local = localNamedBy(*Pointer.IgnoreParenCasts());
  auto IsRead = [&](const DeclRefExpr *Mention) {
    const auto *Cast =
        dyn_cast_or_null<ImplicitCastExpr>(Body.parents().getParent(Mention));
    return Cast && Cast->getCastKind() == CK_LValueToRValue;
  };
  return Local && Local->isLocalVarDecl() && Local->getInit() &&
         isNoGpuAllocation(*Local->getInit()) &&
         llvm::all_of(Body.mentionsOf(*Local), IsRead);
}

static bool freesForeignPointer(const StatusCall &Call,
                                const FunctionBody &Body) {
  const auto *Resolved = dyn_cast<CallExpr>(Call.Call);
  return Resolved && Resolved->getNumArgs() && Call.Callee &&
         Body.Unit.isLibraryFunction(*Call.Callee) &&
         Resolved->getArg(0)->getType()->isVoidPointerType() &&
         freesMemory(calleeName(*Resolved, Body.Unit.AST)) &&
         (isNoGpuAllocation(*Resolved->getArg(0)) ||
          holdsNoGpuAllocation(*Resolved->getArg(0), Body));
}

StringRef whyReleaseFails(const StatusCall &Call, const FunctionBody &Body) {
  if (releasesAfterReset(Call, Body))
    return "the device has been reset, so this call always fails";
  if (freesForeignPointer(Call, Body))
    return "this pointer is not one that the library has allocated, so a check "
           "would stop every run";
  return "";
}

} // namespace cutidy
