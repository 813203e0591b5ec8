#include "checks/analysis/flow/Constraints.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/flow/ParallelRegions.h"
#include "checks/analysis/flow/Rebuilds.h"
#include "checks/platform/Hosts.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;
using llvm::is_contained;

namespace cutidy {

/// Whether \p Body is like `void operator()(T *p) { cudaFree(p); }`. The unit
/// need not use it as a deleter.
static bool looksLikeDeleter(const FunctionBody &Body) {
  const FunctionDecl &Function = Body.Function;
  if (Function.getOverloadedOperator() != OO_Call ||
      Function.getNumParams() != 1)
    return false;
  return llvm::any_of(Body.StatusCalls, [&](const StatusCall &Call) {
    return soundsLikeRelease(plainNameOf(Call.Callee)) &&
           mentions(*Call.Call, *Function.getParamDecl(0), Body.Unit.AST);
  });
}

/// A `noexcept(...)` that is not resolved yet is assumed to hold.
static bool mayBeNoexcept(const FunctionDecl &Function) {
  const auto *Type = Function.getType()->getAs<FunctionProtoType>();
  if (!Type || Type->getExceptionSpecType() == EST_Unevaluated ||
      Type->getExceptionSpecType() == EST_Unparsed)
    return false;
  return Type->getExceptionSpecType() == EST_Uninstantiated ||
         Type->isNothrow(/*ResultIfDependent=*/true);
}

bool isNoexcept(const FunctionDecl &Function) {
  const auto *Type = Function.getType()->getAs<FunctionProtoType>();
  if (!Type || !Function.getASTContext().getLangOpts().CPlusPlus)
    return false;
  // A destructor is unless it says otherwise, or one of a member does.
  if (Type->getExceptionSpecType() == EST_Unevaluated ||
      Type->getExceptionSpecType() == EST_None)
    return isa<CXXDestructorDecl>(Function) &&
           (Type->hasExceptionSpec() || Function.isDependentContext());
  return !isUnresolvedExceptionSpec(Type->getExceptionSpecType()) &&
         Type->getExceptionSpecType() != EST_Unparsed && Type->isNothrow();
}

ConstraintSet constraintsOf(const FunctionBody &Body) {
  const FunctionDecl &Function = Body.Function;
  if (Function.hasAttr<DestructorAttr>())
    return Teardown | AtExit;
  if (isa<CXXDestructorDecl>(Function) ||
      is_contained({OO_Delete, OO_Array_Delete},
                   Function.getOverloadedOperator()) ||
      (isa<CXXMethodDecl>(Function) &&
       is_contained({"deallocate", "do_deallocate"}, plainNameOf(&Function))) ||
      looksLikeDeleter(Body))
    return Teardown;
  return mayBeNoexcept(Function) ? NoExit | NoThrow : 0;
}

std::vector<ConstrainedRegion> constrainedRegionsOf(const FunctionBody &Body) {
  const UnitContext &Unit = Body.Unit;
  std::vector<ConstrainedRegion> Regions = openMpRegionsOf(Body);
  for (ConstrainedRegion &Region : Regions)
    Region.Adds = NoThrow;
  llvm::append_range(Regions, rebuildsIn(Body));
  auto Add = [&](const Stmt &S, ConstraintSet Adds, ConstraintSet Lifts) {
    Regions.push_back({Unit.locate(S.getBeginLoc()), Unit.locate(S.getEndLoc()),
                       Adds, Lifts});
  };
  for (const Stmt *S : Body.Statements)
    if (const auto *Try = dyn_cast<CXXTryStmt>(S))
      Add(*Try->getTryBlock(), 0, NoThrow);
    else if (isa<CXXCatchStmt>(S) && S->getBeginLoc().isFileID())
      Add(*S, Teardown, 0);
  llvm::stable_sort(Regions,
                    [](const ConstrainedRegion &A, const ConstrainedRegion &B) {
                      return A.Begin < B.Begin;
                    });
  return Regions;
}

ConstraintSet constraintsOf(const UnitContext &Unit) {
  ConstraintSet Found = 0;
  for (const IncludedHeader &Header : Unit.Parse.Includes)
    if (const Host *Binding = hostOfHeader(Header.Name))
      Found |= Hosted | (Binding->CatchesExceptions ? HostCatches : 0);
  return Found;
}

} // namespace cutidy
