#include "tool/frontend/pch/UsedNames.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cutidy {
namespace {

class UseFinder : public DynamicRecursiveASTVisitor {
public:
  explicit UseFinder(UsePredicate Matches) : Matches(Matches) {
    ShouldVisitTemplateInstantiations = true;
  }

  const NamedDecl *Found = nullptr;

  bool TraverseDecl(Decl *Declared) override {
    const auto *Function = dyn_cast_or_null<FunctionDecl>(Declared);
    llvm::SaveAndRestore Entered(
        IsInInstance,
        IsInInstance || (Function && Function->isTemplateInstantiation()) ||
            isa_and_present<ClassTemplateSpecializationDecl,
                            VarTemplateSpecializationDecl>(Declared));
    return DynamicRecursiveASTVisitor::TraverseDecl(Declared);
  }

private:
  bool VisitDeclRefExpr(DeclRefExpr *Name) override {
    // `std::memcpy` needs the header with the using-declaration as well.
    const auto *Shadow = dyn_cast<UsingShadowDecl>(Name->getFoundDecl());
    return visitUse(Name->getDecl(), Name->getLocation()) &&
           (!Shadow || !Shadow->isInStdNamespace() ||
            visitUse(Shadow, Name->getLocation()));
  }
  bool VisitMemberExpr(MemberExpr *Member) override {
    return visitUse(Member->getMemberDecl(), Member->getMemberLoc());
  }
  bool VisitCXXConstructExpr(CXXConstructExpr *Construct) override {
    return visitUse(Construct->getConstructor(), Construct->getLocation());
  }
  bool VisitTagTypeLoc(TagTypeLoc Type) override {
    return visitUse(Type.getDecl(), Type.getNameLoc());
  }
  bool VisitTypedefTypeLoc(TypedefTypeLoc Type) override {
    return visitUse(Type.getDecl(), Type.getNameLoc());
  }
  bool VisitTemplateSpecializationTypeLoc(
      TemplateSpecializationTypeLoc Type) override {
    return visitUse(Type.getTypePtr()->getTemplateName().getAsTemplateDecl(),
                    Type.getTemplateNameLoc());
  }

  /// Returns whether the traversal should continue.
  bool visitUse(const NamedDecl *Used, SourceLocation Where) {
    if (Used && Matches(*Used, IsInInstance ? SourceLocation() : Where))
      Found = Used;
    return !Found;
  }

  bool IsInInstance = false;
  UsePredicate Matches;
};

} // namespace

const NamedDecl *findFirstUsedDecl(const UnitContext &Unit,
                                   UsePredicate Matches) {
  UseFinder Finder(Matches);
  // The list is copied, since visiting can load more declarations into it.
  for (Decl *Top :
       llvm::to_vector(Unit.AST.getTranslationUnitDecl()->noload_decls()))
    if (Unit.isProjectCode(Top->getLocation()) && !Finder.TraverseDecl(Top))
      break;
  return Finder.Found;
}

} // namespace cutidy
