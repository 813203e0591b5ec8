#include "tool/frontend/pch/UsedNames.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cutidy {
namespace {

class UseFinder : public DynamicRecursiveASTVisitor {
public:
  explicit UseFinder(llvm::function_ref<bool(const NamedDecl &)> Matches)
      : Matches(Matches) {
    ShouldVisitTemplateInstantiations = true;
  }

  const NamedDecl *Found = nullptr;

private:
  bool VisitDeclRefExpr(DeclRefExpr *Name) override {
    // `std::memcpy` needs the header with the using-declaration as well.
    const auto *Shadow = dyn_cast<UsingShadowDecl>(Name->getFoundDecl());
    return visitUse(Name->getDecl()) &&
           (!Shadow || !Shadow->isInStdNamespace() || visitUse(Shadow));
  }
  bool VisitMemberExpr(MemberExpr *Member) override {
    return visitUse(Member->getMemberDecl());
  }
  bool VisitCXXConstructExpr(CXXConstructExpr *Construct) override {
    return visitUse(Construct->getConstructor());
  }
  bool VisitTagTypeLoc(TagTypeLoc Type) override {
    return visitUse(Type.getDecl());
  }
  bool VisitTypedefTypeLoc(TypedefTypeLoc Type) override {
    return visitUse(Type.getDecl());
  }
  bool VisitTemplateSpecializationTypeLoc(
      TemplateSpecializationTypeLoc Type) override {
    return visitUse(Type.getTypePtr()->getTemplateName().getAsTemplateDecl());
  }

  /// Returns whether the traversal should continue.
  bool visitUse(const NamedDecl *Used) {
    if (Used && Matches(*Used))
      Found = Used;
    return !Found;
  }

  llvm::function_ref<bool(const NamedDecl &)> Matches;
};

} // namespace

const NamedDecl *
findFirstUsedDecl(const UnitContext &Unit,
                  llvm::function_ref<bool(const NamedDecl &)> Matches) {
  UseFinder Finder(Matches);
  // The list is copied, since visiting can load more declarations into it.
  for (Decl *Top :
       llvm::to_vector(Unit.AST.getTranslationUnitDecl()->noload_decls()))
    if (Unit.isProjectCode(Top->getLocation()) && !Finder.TraverseDecl(Top))
      break;
  return Finder.Found;
}

} // namespace cutidy
