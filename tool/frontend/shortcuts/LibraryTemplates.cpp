#include "tool/frontend/shortcuts/LibraryTemplates.h"
#include "checks/analysis/ExecutionSpace.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cutidy {

bool LibraryTemplates::mayReachProject(const DeclContext &Scope) {
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Scope))
    return mayReachProject(*Class);
  const auto *Function = dyn_cast<FunctionDecl>(&Scope);
  if (!Function)
    return false;
  const TemplateArgumentList *Arguments =
      Function->getTemplateSpecializationArgs();
  return (Arguments && mayReachProject(Arguments->asArray())) ||
         mayReachProject(*Scope.getParent());
}

bool LibraryTemplates::mayReachProject(ArrayRef<TemplateArgument> Arguments) {
  return llvm::any_of(Arguments, [&](const TemplateArgument &Argument) {
    switch (Argument.getKind()) {
    case TemplateArgument::Type:
      return mayReachProject(Argument.getAsType());
    case TemplateArgument::Pack:
      return mayReachProject(Argument.pack_elements());
    case TemplateArgument::Template: {
      const TemplateDecl *Named = Argument.getAsTemplate().getAsTemplateDecl();
      return !Named || Unit.isProjectCode(Named->getLocation());
    }
    default:
      return false;
    }
  });
}

bool LibraryTemplates::mayReachProject(QualType Type) {
  const clang::Type *Core = Type.getNonReferenceType().getTypePtr();
  while (Core->isPointerType() || Core->isArrayType())
    Core = Core->getPointeeOrArrayElementType();
  if (const auto *Signature = Core->getAs<FunctionProtoType>())
    return mayReachProject(Signature->getReturnType()) ||
           llvm::any_of(Signature->param_types(),
                        [&](QualType Part) { return mayReachProject(Part); });
  const CXXRecordDecl *Class = Core->getAsCXXRecordDecl();
  return Class && mayReachProject(*Class);
}

bool LibraryTemplates::mayReachProject(const CXXRecordDecl &Class) {
  // While a class is being examined it counts as reaching the project, which is
  // the safe answer for a recursive type.
  if (auto [Cached, IsNew] = Classes.try_emplace(&Class, true); !IsNew)
    return Cached->second;
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Class);
  bool Reaches =
      Unit.isProjectCode(Class.getLocation())
          ? hasTemplates(Class)
          : (Instance &&
             mayReachProject(Instance->getTemplateArgs().asArray())) ||
                mayReachProject(*Class.getParent());
  return Classes[&Class] = Reaches;
}

bool LibraryTemplates::isRelevant(const FunctionDecl &Member) const {
  return !Member.isDefaulted() && !Member.isDeleted() &&
         !(IgnoresDeviceCode && hasExplicitAttr<CUDADeviceAttr>(Member));
}

bool LibraryTemplates::hasTemplates(const CXXRecordDecl &ProjectClass) {
  const CXXRecordDecl *Class = ProjectClass.getDefinition();
  if (!Class || !Class->isCompleteDefinition())
    return true;
  if (Class->isGenericLambda() && isRelevant(*Class->getLambdaCallOperator()))
    return true;
  bool IsInstance = Class->getTemplateInstantiationPattern();
  auto MayReach = [&](const Decl *Member) {
    if (const auto *Field = dyn_cast<FieldDecl>(Member))
      return mayReachProject(Field->getType());
    const FunctionDecl *Function = Member->getAsFunction();
    if (!Function)
      return isa<ClassTemplateDecl, FriendDecl>(Member);
    if (Function->isImplicit() || !isRelevant(*Function))
      return false;
    QualType Result = Function->getReturnType();
    return (IsInstance && !Class->isLambda()) || Function->isTemplated() ||
           (Result->getPointeeCXXRecordDecl() != Class &&
            Result->getAsCXXRecordDecl() != Class && mayReachProject(Result));
  };
  return llvm::any_of(Class->decls(), MayReach) ||
         llvm::any_of(Class->bases(), [&](const CXXBaseSpecifier &Base) {
           return mayReachProject(Base.getType());
         });
}

} // namespace cutidy
