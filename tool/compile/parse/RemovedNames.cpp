#include "tool/compile/parse/RemovedNames.h"

#include "clang/AST/ASTContext.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"

using namespace clang;

namespace cutidy {

bool findRemovedName(LookupResult &Lookup) {
  const IdentifierInfo *Name = Lookup.getLookupName().getAsIdentifierInfo();
  if (!Name || Lookup.isForRedeclaration() ||
      Name->getName().starts_with("__removed_"))
    return false;
  Sema &Actions = Lookup.getSema();
  // Every failed lookup comes here, so this must be cheap.
  if (llvm::none_of(
          ArrayRef<StringRef>{"cuda", "CUFFT_", "texture", "surface"},
          [&](StringRef Start) { return Name->getName().starts_with(Start); }))
    return false;
  IdentifierInfo &Hidden =
      Actions.Context.Idents.get(("__removed_" + Name->getName()).str());
  LookupResult Removed(Actions, &Hidden, Lookup.getNameLoc(),
                       Lookup.getLookupKind());
  Removed.suppressDiagnostics();
  if (!Actions.TUScope || !Actions.LookupName(Removed, Actions.TUScope))
    return false;
  for (NamedDecl *Found : Removed) {
    // Checks know functions by name. The lookup tables keep the hidden one.
    if (isa<FunctionDecl>(Found))
      Found->setDeclName(Lookup.getLookupName());
    Lookup.addDecl(Found);
  }
  Lookup.resolveKind();
  return true;
}

FieldDecl *standInForRemovedField(const DeclContext &Record, StringRef Name) {
  static constexpr llvm::StringLiteral Removed[] = {
      "clockRate",
      "memoryClockRate",
      "deviceOverlap",
      "computeMode",
      "kernelExecTimeoutEnabled",
      "maxTexture1DLinear",
      "singleToDoublePrecisionPerfRatio",
      "cooperativeMultiDeviceLaunch"};
  const auto *Properties = dyn_cast<RecordDecl>(&Record);
  if (!Properties || Properties->getName() != "cudaDeviceProp" ||
      !llvm::is_contained(Removed, Name))
    return nullptr;
  // They were all ints.
  for (FieldDecl *Field : Properties->fields())
    if (Field->getName() == "major")
      return Field;
  return nullptr;
}

} // namespace cutidy
