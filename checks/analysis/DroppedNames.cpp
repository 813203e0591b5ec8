#include "checks/analysis/DroppedNames.h"
#include "checks/analysis/ProjectVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cutidy {
namespace {

/// Collects the locations of the names in the AST of the project's code.
class NameLocations : public ProjectVisitor {
public:
  using ProjectVisitor::ProjectVisitor;

  llvm::DenseSet<SourceLocation> Found, Recovered;

  bool VisitNamedDecl(const NamedDecl *Declared) override {
    // Clang takes `unknown::f(x);` for a broken declaration of x.
    if (!Declared->isInvalidDecl())
      Found.insert(Declared->getLocation());
    return true;
  }

  bool VisitExpr(const Expr *Value) override {
    if (const auto *Name = dyn_cast<DeclRefExpr>(Value))
      Found.insert(Name->getLocation());
    else if (const auto *Overloads = dyn_cast<OverloadExpr>(Value))
      Found.insert(Overloads->getNameLoc());
    else if (isa<MemberExpr>(Value))
      Found.insert(Value->getExprLoc());
    else if (isa<RecoveryExpr>(Value))
      Recovered.insert(Value->getEndLoc());
    return true;
  }
};

} // namespace

static std::vector<TokenName> findDroppedNames(const UnitContext &Unit) {
  NameLocations InAST(Unit);
  InAST.run();
  std::vector<TokenName> Dropped;
  for (TokenName Token : Unit.Parse.Names) {
    if (InAST.Found.contains(Token.Where))
      continue;
    Token.IsRecovered = InAST.Recovered.contains(Token.Where);
    Token.Where = Unit.SM.getFileLoc(Token.Where);
    Dropped.push_back(Token);
  }
  llvm::stable_sort(Dropped, [](const TokenName &A, const TokenName &B) {
    return A.Where < B.Where;
  });
  return Dropped;
}

ArrayRef<TokenName> droppedNamesIn(const FunctionDecl &Function,
                                   const UnitContext &Unit) {
  if (Unit.Parse.Errors.empty())
    return {};
  if (!Unit.DroppedNames)
    Unit.DroppedNames = findDroppedNames(Unit);
  // A lambda may be written in a macro's argument or in its body.
  SourceRange Braces = Function.getBody()->getSourceRange();
  SourceLocation Begin = Unit.SM.getFileLoc(Braces.getBegin());
  SourceLocation End = Unit.SM.getFileLoc(Braces.getEnd());
  if (!(Begin < End))
    End = Unit.SM.getExpansionRange(Braces).getEnd();
  ArrayRef<TokenName> All = *Unit.DroppedNames;
  return {llvm::partition_point(
              All, [&](const TokenName &Name) { return Name.Where < Begin; }),
          llvm::partition_point(All, [&](const TokenName &Name) {
            return Name.Where < Begin || !(End < Name.Where);
          })};
}

} // namespace cutidy
