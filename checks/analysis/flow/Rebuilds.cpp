#include "checks/analysis/flow/Rebuilds.h"
#include "checks/analysis/Calls.h"
#include "checks/model/Reaction.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cutidy {

using LoopRanges = llvm::DenseMap<const Decl *, const Expr *>;

/// Returns the name of the member, global variable or reference that \p Value
/// is, or is a part of. The variable of a loop stands for its range, if that
/// parsed.
static DeclarationName holderOf(const Expr *Value, const LoopRanges &Ranges,
                                const UnitContext &Unit) {
  while (Value) {
    Value = Value->IgnoreParenCasts();
    if (const auto *Member = dyn_cast<MemberExpr>(Value)) {
      if (isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts()))
        return Member->getMemberDecl()->getDeclName();
      Value = Member->getBase();
    } else if (const auto *Name = dyn_cast<DeclRefExpr>(Value)) {
      const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
      if (DeclarationName Range =
              holderOf(Ranges.lookup(Variable), Ranges, Unit))
        return Range;
      return Variable && (Variable->hasGlobalStorage() ||
                          Variable->getType()->isReferenceType())
                 ? Variable->getDeclName()
                 : DeclarationName();
    } else if (isa<RecoveryExpr>(Value) &&
               (Value->getBeginLoc() == Value->getEndLoc() ||
                llvm::any_of(Value->children(), llvm::IsaPred<CXXThisExpr>))) {
      // This names a variable or a member whose type is missing.
      return &Unit.AST.Idents.get(Lexer::getSourceText(
          CharSourceRange::getTokenRange(Value->getEndLoc()), Unit.SM,
          Unit.AST.getLangOpts()));
    } else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Value)) {
      Value = Element->getBase();
    } else {
      const auto *Unary = dyn_cast<UnaryOperator>(Value);
      Value = Unary ? Unary->getSubExpr() : nullptr;
    }
  }
  return {};
}

std::vector<ConstrainedRegion> rebuildsIn(const FunctionBody &Body) {
  const UnitContext &Unit = Body.Unit;
  if (!isa<CXXMethodDecl>(Body.Function))
    return {};
  LoopRanges Ranges;
  llvm::DenseMap<DeclarationName, const Stmt *> Released;
  std::vector<ConstrainedRegion> Regions;
  auto Refill = [&](const Expr *Target, const Stmt &By) {
    if (const Stmt *Release = Released.lookup(holderOf(Target, Ranges, Unit)))
      Regions.push_back({Unit.locate(Release->getBeginLoc()),
                         Unit.locate(By.getEndLoc()), Rebuilding});
  };
  for (const Stmt *S : Body.Statements) {
    if (const auto *Loop = dyn_cast<CXXForRangeStmt>(S)) {
      Ranges[Loop->getLoopVariable()] = Loop->getRangeInit();
    } else if (const auto *Assignment = dyn_cast<BinaryOperator>(S);
               Assignment && Assignment->getOpcode() == BO_Assign) {
      DeclarationName Holder = holderOf(Assignment->getLHS(), Ranges, Unit);
      Refill(Assignment->getLHS(), *S);
      // Nothing is released twice once it is null. Otherwise further members
      // may describe the new value, as a size does.
      const Expr &Value = *Assignment->getRHS()->IgnoreParenImpCasts();
      if (!Value.containsErrors() &&
          Value.isNullPointerConstant(Unit.AST,
                                      Expr::NPC_ValueDependentIsNotNull))
        Released.erase(Holder);
      else if (Holder && !Released.empty() && !Regions.empty())
        Regions.back().End = Unit.locate(S->getEndLoc());
    } else if (isCall(*S, Unit.AST)) {
      bool Releases = soundsLikeFree(calleeName(*cast<Expr>(S), Unit.AST));
      for (const Expr *Argument : argumentsOf(*cast<Expr>(S)).take_front()) {
        const auto *Address =
            dyn_cast<UnaryOperator>(Argument->IgnoreParenCasts());
        if (DeclarationName Holder = holderOf(Argument, Ranges, Unit);
            Holder && Releases)
          Released.try_emplace(Holder, S);
        else if (Address && Address->getOpcode() == UO_AddrOf)
          Refill(Argument, *S);
      }
    }
  }
  return Regions;
}

} // namespace cutidy
