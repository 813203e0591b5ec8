// Reports a status that is treated as another library's.

#include "checks/TidyCheck.h"
#include "checks/analysis/Branches.h"
#include "checks/analysis/FailureTests.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/DenseSet.h"

using namespace clang;

namespace cutidy {

/// Returns the library whose status \p Value is, or null. It looks through
/// casts to plain integers, and into an integer variable that only ever gets
/// the statuses of one library.
static const Library *libraryOfValue(const Expr &Value,
                                     const FunctionBody &Body) {
  const Expr *Core = Value.IgnoreParens();
  while (isa<CastExpr>(Core) && !libraryOf(*Core, Body.Unit))
    Core = cast<CastExpr>(Core)->getSubExpr()->IgnoreParens();
  if (const Library *From = libraryOf(*Core, Body.Unit))
    return From;
  const VarDecl *Local = localNamedBy(*Core);
  if (!Body.StatusHolders.contains(Local) || isa<ParmVarDecl>(Local))
    return nullptr;
  const Library *Common = nullptr;
  for (const Expr *Assigned : Body.valuesOf(*Local)) {
    if (constantOf(*Assigned, Body.Unit.AST))
      continue;
    const Library *From = libraryOf(coreOf(*Assigned), Body.Unit);
    if (!From || (Common && Common != From))
      return nullptr;
    Common = From;
  }
  return Common;
}

namespace {
class StatusMismatchCheck : public TidyCheck {
  void inspect(const FunctionBody &Body, Reporter &Out) const override;
};
} // namespace

void StatusMismatchCheck::inspect(const FunctionBody &Body,
                                  Reporter &Out) const {
  const UnitContext &Unit = Body.Unit;
  // A macro that both compares and converts the status is reported only once.
  llvm::DenseSet<SourceLocation> Reported;
  auto Report = [&](const Expr &At, const Library *Actual, StringRef Relation,
                    const Library *Other) {
    if (!Actual || !Other || Actual == Other || isInDeadBranch(At, Body) ||
        !Reported.insert(Unit.SM.getExpansionLoc(At.getBeginLoc())).second)
      return;
    if (Finding *Found = Out.report(At, Body,
                                    "a status of " + Actual->Title + " is " +
                                        Relation + " one of " + Other->Title +
                                        ", whose numbers mean other things")) {
      if (SourceLocation Loc = At.getExprLoc();
          Unit.SM.isMacroBodyExpansion(Loc) &&
          Unit.isProjectCode(Unit.SM.getSpellingLoc(Loc)))
        Out.note(*Found, Unit.SM.getSpellingLoc(Loc),
                 "this macro is for " + Other->Type);
      Found->Fixes.WhyNone =
          ("it needs the constants and texts of " + Actual->Title).str();
    }
  };

  for (const Stmt *S : Body.Statements) {
    if (const auto *Cast = dyn_cast<CastExpr>(S)) {
      if (const Library *To = Unit.Statuses.libraryOf(Cast->getType()))
        Report(*Cast, libraryOfValue(*Cast->getSubExpr(), Body), "converted to",
               To);
    } else if (const auto *Comparison = dyn_cast<BinaryOperator>(S);
               Comparison && Comparison->isComparisonOp()) {
      const Expr *Subject = Comparison->getLHS(), *Other = Comparison->getRHS();
      if (!libraryOfValue(*Subject, Body))
        continue;
      if (constantOf(*Subject, Unit.AST))
        std::swap(Subject, Other);
      Report(*Comparison, libraryOfValue(*Subject, Body), "compared with",
             libraryOfValue(*Other, Body));
    } else if (const auto *Switch = dyn_cast<SwitchStmt>(S);
               Switch && Switch->getCond()) {
      const Library *Subject = libraryOfValue(*Switch->getCond(), Body);
      for (const SwitchCase *Label = Switch->getSwitchCaseList();
           Label && Subject; Label = Label->getNextSwitchCase())
        if (const auto *Case = dyn_cast<CaseStmt>(Label))
          Report(*Case->getLHS(), Subject, "compared with",
                 libraryOf(coreOf(*Case->getLHS()), Body.Unit));
    }
  }
}

const TidyCheck &statusMismatchCheck() {
  static const StatusMismatchCheck Check;
  return Check;
}

} // namespace cutidy
