#include "tool/frontend/shortcuts/LibraryTemplates.h"
#include "checks/analysis/ExecutionSpace.h"
#include "checks/analysis/Expressions.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cutidy {

bool LibraryTemplates::mustInstantiate(const FunctionDecl &Function) {
  size_t Known = Visited.size();
  if (!mayReachProject(Function))
    return false;
  // A class that seemed harmless may lead back to one that was not.
  while (Visited.size() > Known)
    Visited.pop_back();
  return true;
}

void LibraryTemplates::noteEndOfInput() {
  HasInputEnded = true;
  Reaching.clear();
}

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
  // A template's own parameter stands for an argument, which is judged itself.
  if (Core->isDependentType())
    return !Core->isTemplateTypeParmType();
  if (const auto *Signature = Core->getAs<FunctionProtoType>())
    return mayReachProject(Signature->getReturnType()) ||
           llvm::any_of(Signature->param_types(),
                        [&](QualType Part) { return mayReachProject(Part); });
  const CXXRecordDecl *Class = Core->getAsCXXRecordDecl();
  return Class && mayReachProject(*Class);
}

bool LibraryTemplates::mayReachProject(const CXXRecordDecl &Class) {
  if (Reaching.contains(&Class))
    return true;
  if (!Visited.insert(&Class))
    return false;
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Class);
  bool Reaches =
      (Instance && mayReachProject(Instance->getTemplateArgs().asArray())) ||
      (Unit.isProjectCode(Class.getLocation())
           ? hasTemplates(Class)
           : mayReachProject(*Class.getParent()));
  if (Reaches)
    Reaching.insert(&Class);
  return Reaches;
}

bool LibraryTemplates::isRelevant(const FunctionDecl &Member) const {
  return !Member.isDefaulted() && !Member.isDeleted() &&
         !(IgnoresDeviceCode && hasExplicitAttr<CUDADeviceAttr>(Member));
}

/// Whether \p S may call a function or create an object.
static bool mayRunCode(const Stmt *S) {
  return S && (isa<CallExpr, DeclStmt, CXXNewExpr, CXXDeleteExpr, CXXThrowExpr,
                   CXXConstructExpr, CXXUnresolvedConstructExpr, InitListExpr,
                   ExplicitCastExpr, LambdaExpr>(S) ||
               llvm::any_of(S->children(), mayRunCode));
}

/// Whether \p Member only moves values about, as a getter does. Then its
/// instantiations show nothing new.
static bool isInert(const FunctionDecl &Member) {
  const FunctionDecl *Pattern = patternOf(Member);
  const Stmt *Body = Pattern->getBody(Pattern);
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(Pattern);
  return Body && !mayRunCode(Body) &&
         (!Constructor || llvm::none_of(Constructor->inits(),
                                        [](const CXXCtorInitializer *Each) {
                                          return mayRunCode(Each->getInit());
                                        }));
}

/// Returns the definition of \p Class. If that is not instantiated yet, it is
/// the template's, provided that no other could be meant.
static const CXXRecordDecl *definitionOf(const CXXRecordDecl &Class) {
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Class);
  if (Class.hasDefinition() || !Instance ||
      Instance->isExplicitSpecialization())
    return Class.getDefinition();
  SmallVector<ClassTemplatePartialSpecializationDecl *> Partial;
  ClassTemplateDecl *Template = Instance->getSpecializedTemplate();
  Template->getPartialSpecializations(Partial);
  return Partial.empty() ? Template->getTemplatedDecl()->getDefinition()
                         : nullptr;
}

/// Whether \p Class has no definition, and no instantiation can give it one.
static bool isOpaque(const CXXRecordDecl &Class) {
  return !Class.hasDefinition() && !Class.getMemberSpecializationInfo() &&
         !isa<ClassTemplateSpecializationDecl>(Class);
}

bool LibraryTemplates::hasTemplates(const CXXRecordDecl &ProjectClass) {
  if (HasInputEnded && isOpaque(ProjectClass))
    return false;
  const CXXRecordDecl *Class = definitionOf(ProjectClass);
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
    bool IsTemplated =
        (IsInstance && !Class->isLambda()) || Function->isTemplated();
    return (IsTemplated && !isInert(*Function)) ||
           (Result->getPointeeCXXRecordDecl() != Class &&
            Result->getAsCXXRecordDecl() != Class && mayReachProject(Result));
  };
  return llvm::any_of(Class->decls(), MayReach) ||
         llvm::any_of(Class->bases(), [&](const CXXBaseSpecifier &Base) {
           return mayReachProject(Base.getType());
         });
}

} // namespace cutidy
