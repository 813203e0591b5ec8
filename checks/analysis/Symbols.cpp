#include "checks/analysis/Symbols.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Index/USRGeneration.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace cutidy {

Symbol symbolOf(const FunctionDecl &Function) {
  SmallString<128> Key;
  if (index::generateUSRForDecl(&Function, Key))
    Key = Function.getQualifiedNameAsString();
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
    return {llvm::xxh3_64bits(Key), Constructor->getParent()->getName().str()};
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  return {llvm::xxh3_64bits(Key), Function.getNameAsString(),
          Method ? Method->getParent()->getName().str() : ""};
}

uint64_t idInC(const FunctionDecl &Function) {
  if (!Function.getIdentifier() ||
      Function.getLanguageLinkage() != CXXLanguageLinkage ||
      Function.getTemplatedKind() != FunctionDecl::TK_NonTemplate ||
      !Function.getDeclContext()->getRedeclContext()->isTranslationUnit())
    return 0;
  // This is the USR of a function in C.
  return llvm::xxh3_64bits(("c:@F@" + Function.getName()).str());
}

uint64_t signatureOf(const FunctionType &Type, const ASTContext &AST) {
  PrintingPolicy Policy(AST.getLangOpts());
  Policy.adjustForCPlusPlus();
  Policy.AnonymousTagLocations = false;
  std::string Key;
  auto Add = [&](QualType Part) {
    Key += Part.getNonReferenceType()
               .getCanonicalType()
               .getUnqualifiedType()
               .getAsString(Policy);
    Key += ';';
  };
  Add(Type.getReturnType());
  if (const auto *Prototype = dyn_cast<FunctionProtoType>(&Type))
    llvm::for_each(Prototype->param_types(), Add);
  return llvm::xxh3_64bits(Key);
}

uint64_t idOf(const ValueDecl *Holder) {
  if (isa_and_present<FieldDecl>(Holder))
    return llvm::xxh3_64bits(Holder->getName());
  const auto *Parameter = cast_or_null<ParmVarDecl>(Holder);
  const auto *Function =
      Parameter ? dyn_cast<FunctionDecl>(Parameter->getDeclContext()) : nullptr;
  return Function ? symbolOf(*Function).Id + Parameter->getFunctionScopeIndex()
                  : 0;
}

bool isCalledByName(const FunctionDecl &Function) {
  return Function.getIdentifier() || isa<CXXConstructorDecl>(Function);
}

} // namespace cutidy
