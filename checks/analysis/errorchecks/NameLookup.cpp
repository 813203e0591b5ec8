#include "checks/analysis/errorchecks/NameLookup.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace cutidy {

Declarations membersOf(const DeclContext &Scope, StringRef Name) {
  const IdentifierInfo &Wanted = Scope.getParentASTContext().Idents.get(Name);
  Declarations Found;
  llvm::SmallSetVector<const DeclContext *, 4> Scopes;
  Scopes.insert(Scope.getPrimaryContext());
  for (size_t I = 0; I < Scopes.size(); ++I) {
    for (const NamedDecl *Member : Scopes[I]->lookup(&Wanted)) {
      Member = Member->getUnderlyingDecl();
      const auto *Template = dyn_cast<RedeclarableTemplateDecl>(Member);
      Found.push_back(Template ? Template->getTemplatedDecl() : Member);
    }
    if (Scopes[I]->isFileContext())
      for (const UsingDirectiveDecl *Using : Scopes[I]->using_directives())
        Scopes.insert(Using->getNominatedNamespace()->getPrimaryContext());
    if (const auto *Class = dyn_cast<CXXRecordDecl>(Scopes[I]);
        Class && Class->hasDefinition() && Found.empty())
      for (const CXXBaseSpecifier &Base : Class->bases())
        if (const CXXRecordDecl *BaseClass =
                Base.getType()->getAsCXXRecordDecl())
          Scopes.insert(BaseClass->getPrimaryContext());
  }
  return Found;
}

static const DeclContext *scopeNamedBy(const Declarations &Found) {
  for (const NamedDecl *Candidate : Found) {
    if (const auto *Alias = dyn_cast<TypedefNameDecl>(Candidate))
      return Alias->getUnderlyingType()->getAsTagDecl();
    if (isa<NamespaceDecl, TagDecl>(Candidate))
      return cast<DeclContext>(Candidate);
  }
  return nullptr;
}

static Declarations lookUpUnqualified(StringRef Name, const DeclContext &From) {
  for (const DeclContext *Scope = &From; Scope; Scope = Scope->getParent())
    if (Scope->isFileContext() || Scope->isRecord())
      if (Declarations Found = membersOf(*Scope, Name); !Found.empty())
        return Found;
  // A function may have its own `using namespace std`.
  const DeclContext *Std = scopeNamedBy(
      membersOf(*From.getParentASTContext().getTranslationUnitDecl(), "std"));
  return Std ? membersOf(*Std, Name) : Declarations();
}

Declarations lookUp(TokenSpellings Name, const DeclContext &Scope) {
  Declarations Found;
  const DeclContext *Qualifier = nullptr;
  for (TokenSpellings Rest = Name; !Rest.empty();
       Rest = Rest.drop_front(groupSize(Rest))) {
    if (Rest.front() != "::")
      Found = Qualifier ? membersOf(*Qualifier, Rest.front())
                        : lookUpUnqualified(Rest.front(), Scope);
    else if (Rest.size() == Name.size())
      Qualifier = Scope.getParentASTContext().getTranslationUnitDecl();
    else if (Qualifier = scopeNamedBy(Found); !Qualifier)
      return {};
  }
  return Found;
}

QualType typeNamed(TokenSpellings Name, const DeclContext &Scope) {
  const ASTContext &AST = Scope.getParentASTContext();
  SmallVector<StringRef> Core;
  for (StringRef Spelling : Name)
    if (!llvm::is_contained({"const", "volatile", "static", "register", "enum",
                             "struct", "typename", "&", "&&"},
                            Spelling))
      Core.push_back(Spelling);
  if (Core.empty() || Core.back() == "*")
    return Core.empty() ? QualType() : AST.VoidPtrTy;
  if (Core.size() == 1 && Core.front() == "int")
    return AST.IntTy;
  if (Core.size() == 1 && (Core.front() == "bool" || Core.front() == "_Bool"))
    return AST.BoolTy;
  for (const NamedDecl *Found : lookUp(Core, Scope))
    if (const auto *Type = dyn_cast<TypeDecl>(Found))
      return AST.getTypeDeclType(Type);
  return {};
}

} // namespace cutidy
