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
    return passes(Name->getDecl());
  }
  bool VisitMemberExpr(MemberExpr *Member) override {
    return passes(Member->getMemberDecl());
  }
  bool VisitCXXConstructExpr(CXXConstructExpr *Made) override {
    return passes(Made->getConstructor());
  }
  bool VisitTagTypeLoc(TagTypeLoc Type) override {
    return passes(Type.getDecl());
  }
  bool VisitTypedefTypeLoc(TypedefTypeLoc Type) override {
    return passes(Type.getDecl());
  }
  bool VisitTemplateSpecializationTypeLoc(
      TemplateSpecializationTypeLoc Type) override {
    return passes(Type.getTypePtr()->getTemplateName().getAsTemplateDecl());
  }

  bool passes(const NamedDecl *Used) {
    if (Used && Matches(*Used))
      Found = Used;
    return !Found;
  }

  llvm::function_ref<bool(const NamedDecl &)> Matches;
};

} // namespace

const NamedDecl *
firstUsed(const UnitContext &Unit,
          llvm::function_ref<bool(const NamedDecl &)> Matches) {
  UseFinder Finder(Matches);
  // Visiting can load more declarations into the list.
  for (Decl *Top :
       llvm::to_vector(Unit.AST.getTranslationUnitDecl()->noload_decls()))
    if (Unit.isProjectCode(Top->getLocation()) && !Finder.TraverseDecl(Top))
      break;
  return Finder.Found;
}

} // namespace cutidy
