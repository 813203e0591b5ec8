#include "tool/frontend/recovery/RemovedNames.h"

#include "clang/AST/ASTContext.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/STLExtras.h"

using namespace clang;

namespace cutidy {

bool findRemovedName(LookupResult &Lookup, const Platform &Gpu) {
  const IdentifierInfo *Name = Lookup.getLookupName().getAsIdentifierInfo();
  if (!Name || Lookup.isForRedeclaration() ||
      Name->getName().starts_with("__removed_"))
    return false;
  Sema &Actions = Lookup.getSema();
  // Every failed lookup comes here, so this must be cheap.
  if (llvm::none_of(Gpu.RemovedPrefixes, [&](StringRef Start) {
        return Name->getName().starts_with(Start);
      }))
    return false;
  IdentifierInfo &Hidden =
      Actions.Context.Idents.get(("__removed_" + Name->getName()).str());
  LookupResult Removed(Actions, &Hidden, Lookup.getNameLoc(),
                       Lookup.getLookupKind());
  Removed.suppressDiagnostics();
  if (!Actions.TUScope || !Actions.LookupName(Removed, Actions.TUScope))
    return false;
  for (NamedDecl *Found : Removed) {
    // Checks recognize functions by name. The lookup tables keep the prefixed
    // name.
    if (isa<FunctionDecl>(Found))
      Found->setDeclName(Lookup.getLookupName());
    Lookup.addDecl(Found);
  }
  Lookup.resolveKind();
  return true;
}

} // namespace cutidy
