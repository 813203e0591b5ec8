#include "tool/frontend/shortcuts/StatusNames.h"

#include "checks/analysis/ExecutionSpace.h"
#include "checks/analysis/FunctionBody.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cutidy {

static bool returnsStatus(QualType Type, const UnitContext &Unit) {
  const clang::Type *Core = Type.getNonReferenceType().getTypePtr();
  while (Core->isPointerType() || Core->isArrayType())
    Core = Core->getPointeeOrArrayElementType();
  const auto *Signature = Core->getAs<FunctionType>();
  return Signature && Unit.Statuses.libraryOf(Signature->getReturnType());
}

StatusNames::StatusNames(const UnitContext &Unit) {
  for (const Decl *Declared : Unit.AST.getTranslationUnitDecl()->noload_decls())
    collect(*Declared, Unit);
}

void StatusNames::collect(const Decl &Declared, const UnitContext &Unit) {
  if (Declared.isFromASTFile() || Declared.isInStdNamespace() ||
      Unit.isToolkitCode(Declared.getLocation()) ||
      Unit.isFrameworkCode(Declared.getLocation()))
    return;
  const Decl *Inner = nullptr;
  if (const auto *Template = dyn_cast<TemplateDecl>(&Declared))
    Inner = Template->getTemplatedDecl();
  else if (const auto *Friend = dyn_cast<FriendDecl>(&Declared))
    Inner = Friend->getFriendDecl();
  if (Inner)
    return collect(*Inner, Unit);
  if (isa<NamespaceDecl, LinkageSpecDecl, RecordDecl>(Declared)) {
    for (const Decl *Member : cast<DeclContext>(Declared).noload_decls())
      collect(*Member, Unit);
    return;
  }

  const auto *Function = dyn_cast<FunctionDecl>(&Declared);
  if (Function && Function->getDescribedFunctionTemplate() &&
      !isa<CXXMethodDecl>(Function) &&
      Function->doesThisDeclarationHaveABody() &&
      (!Function->getIdentifier() || Function->getName() == "swap") &&
      Unit.isProjectCode(Function->getLocation()))
    FoundByLookup.push_back(Function);

  const auto *Value = dyn_cast<ValueDecl>(&Declared);
  if (!Value || Value->getType().isNull() ||
      !returnsStatus(Value->getType(), Unit))
    return;
  // An operator has no name in the code that calls it, but its class may have.
  const auto *Class = dyn_cast<RecordDecl>(Value->getDeclContext());
  const IdentifierInfo *Name = Value->getIdentifier() || !Class
                                   ? Value->getIdentifier()
                                   : Class->getIdentifier();
  if (!Name)
    return;
  Callable.insert(Name);
  if (!Function || Function->isConstexpr() ||
      hasExplicitAttr<CUDADeviceAttr>(*Function))
    CallableOnDevice.insert(Name);
}

const FunctionDecl *
StatusNames::templateNeedingInstances(const UnitContext &Unit) const {
  for (const FunctionDecl *Template : FoundByLookup)
    if (Template->getBody())
      for (const Stmt *S : FunctionBody(Unit, *Template).Statements) {
        DeclarationName Name;
        if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(S))
          Name = Member->getMember();
        else if (const auto *Qualified = dyn_cast<DependentScopeDeclRefExpr>(S))
          Name = Qualified->getDeclName();
        else if (const auto *Overloads = dyn_cast<OverloadExpr>(S))
          Name = Overloads->getName();
        if (Callable.contains(Name.getAsIdentifierInfo()))
          return Template;
      }
  return nullptr;
}

} // namespace cutidy
