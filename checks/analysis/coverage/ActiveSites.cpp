#include "checks/analysis/coverage/ActiveSites.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/ProjectVisitor.h"
#include "checks/analysis/coverage/FallibleCalls.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/DenseSet.h"

using namespace clang;

namespace cutidy {
namespace {

/// Records what the AST of the project's code has at the tokens of the sites.
class ASTSiteIndex : public ProjectVisitor {
public:
  explicit ASTSiteIndex(const UnitContext &Unit) : ProjectVisitor(Unit) {
    for (const TokenSite &Site : Unit.Parse.Sites)
      Names.insert(Site.Name);
  }

  /// The locations of several tokens of each launch, since the RecoveryExpr of
  /// a broken launch keeps only some.
  llvm::DenseSet<SourceLocation> Launches;
  /// Maps the location of each resolved name to whether it names a function
  /// that can fail.
  llvm::DenseMap<SourceLocation, bool> Resolved;
  /// The names that the project declares in some scope.
  llvm::DenseSet<const IdentifierInfo *> ProjectNames;

  bool VisitNamedDecl(const NamedDecl *Declared) override {
    if (!Declared->isImplicit() && Names.contains(Declared->getIdentifier())) {
      Resolved[Declared->getLocation()] = false;
      ProjectNames.insert(Declared->getIdentifier());
    }
    return true;
  }

  bool VisitDeclRefExpr(const DeclRefExpr *Name) override {
    resolve(Name->getLocation(), *Name->getDecl());
    return true;
  }

  bool VisitOverloadExpr(const OverloadExpr *Name) override {
    for (const NamedDecl *Candidate : Name->decls())
      resolve(Name->getNameLoc(), *Candidate->getUnderlyingDecl());
    return true;
  }

  bool VisitExpr(const Expr *Value) override {
    if (!isLaunch(*Value, Unit.AST))
      return true;
    Launches.insert(Value->getBeginLoc());
    Launches.insert((*Value->child_begin())->getEndLoc());
    if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(Value))
      Launches.insert(Launch->getConfig()->getBeginLoc());
    return true;
  }

private:
  void resolve(SourceLocation Loc, const NamedDecl &Found) {
    if (Found.isImplicit() || !Names.contains(Found.getIdentifier()))
      return;
    // A project that loads a library at run time calls it through pointers.
    if (const FunctionDecl *Function = Found.getAsFunction())
      Resolved[Loc] |= canFail(*Function, Unit.Statuses);
    else
      Resolved[Loc] |=
          Found.getFunctionType() &&
          Unit.Statuses.libraryOf(Found.getFunctionType()->getReturnType());
  }

  llvm::DenseSet<const IdentifierInfo *> Names;
};

} // namespace

std::vector<ActiveSite> activeSitesOf(const UnitContext &Unit) {
  std::vector<ActiveSite> Sites;
  if (Unit.Parse.Sites.empty())
    return Sites;
  ASTSiteIndex Index(Unit);
  Index.run();
  // In C++ without errors, an unresolved name is only a dependent one. C can
  // call an undeclared function without an error.
  bool CanMiss =
      !Unit.Parse.Errors.empty() || !Unit.AST.getLangOpts().CPlusPlus;
  for (const TokenSite &Site : Unit.Parse.Sites) {
    SourceLocation Start = Site.Callee.getBegin();
    if (!Unit.isProjectCode(Start))
      continue;
    if (Site.Chevrons.isValid()) {
      Sites.push_back(
          {&Site, Index.Launches.contains(Site.Chevrons) ||
                      Index.Launches.contains(Start) ||
                      Index.Launches.contains(Site.Callee.getEnd())});
    } else if (auto Name = Index.Resolved.find(Start);
               Name != Index.Resolved.end()) {
      if (Name->second)
        Sites.push_back({&Site, true});
    } else if (CanMiss && !Index.ProjectNames.contains(Site.Name) &&
               namesFallibleCall(Site.Name->getName(), Unit.AST,
                                 Unit.Statuses)) {
      Sites.push_back(
          {&Site, false, !isDeclared(Site.Name->getName(), Unit.AST)});
    }
  }
  return Sites;
}

} // namespace cutidy
