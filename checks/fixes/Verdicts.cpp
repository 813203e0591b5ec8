#include "checks/fixes/Verdicts.h"
#include "checks/analysis/Expressions.h"
#include "checks/fixes/CheckFit.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cutidy {

static const VarDecl *variableReturnedBy(const Stmt *S) {
  const auto *Return = dyn_cast_or_null<ReturnStmt>(S);
  return Return && Return->getRetValue()
             ? localNamedBy(*Return->getRetValue()->IgnoreImpCasts())
             : nullptr;
}

/// Whether \p S declares \p Flag, or may turn it from false to true.
static bool resets(const Stmt &S, const VarDecl &Flag,
                   const FunctionBody &Body) {
  if (const auto *Declaration = dyn_cast<DeclStmt>(&S))
    return llvm::is_contained(Declaration->decls(), &Flag);
  const auto *Assignment = dyn_cast<BinaryOperator>(&S);
  return Assignment && Assignment->isAssignmentOp() &&
         Assignment->getOpcode() != BO_AndAssign &&
         localNamedBy(*Assignment->getLHS()) == &Flag &&
         constantOf(*Assignment->getRHS(), Body.Unit.AST) != 0;
}

std::optional<VerdictFlag> verdictFlagAt(const EditSite &At) {
  const FunctionBody &Body = At.Body;
  const SourceManager &SM = Body.Unit.SM;
  const auto *Block = dyn_cast<CompoundStmt>(Body.Function.getBody());
  const VarDecl *Flag =
      Block ? variableReturnedBy(Block->body_back()) : nullptr;
  if (!Flag || !Flag->getType()->isBooleanType() ||
      Flag->getType().isConstQualified() ||
      !Body.Function.getReturnType()->isBooleanType())
    return std::nullopt;
  auto IsAfterSite = [&](const Stmt &S) {
    return SM.isBeforeInTranslationUnit(At.Loc, SM.getFileLoc(S.getEndLoc()));
  };

  const Stmt *Reset = nullptr;
  for (const Stmt *S : Body.Statements)
    if (resets(*S, *Flag, Body))
      Reset = S;
  if (!Reset)
    return std::nullopt;
  // This is the statement of the function's own block that has the last reset.
  const Stmt *Outermost = Reset;
  while (Outermost && Body.parents().getParent(Outermost) != Block)
    Outermost = Body.parents().getParent(Outermost);
  if (!Outermost)
    return std::nullopt;
  bool IsSetLater = IsAfterSite(*Outermost);
  if (IsSetLater ? Outermost != &withWrappers(*Reset, Body.parents())
                 : localAt(Flag->getName(), At) != Flag)
    return std::nullopt;

  for (const Stmt *S : Body.Statements) {
    if (S->getEndLoc().isInvalid() || !IsAfterSite(*S))
      continue;
    bool IsBeforeReset = IsSetLater && SM.isBeforeInTranslationUnit(
                                           SM.getFileLoc(S->getEndLoc()),
                                           SM.getFileLoc(Reset->getEndLoc()));
    const auto *Return = dyn_cast<ReturnStmt>(S);
    const StatusCall *Call = Body.statusCallAt(S);
    if (isa<GotoStmt>(S) || (IsSetLater && Call && Call->readsLastError()) ||
        (Return && (IsBeforeReset ||
                    (variableReturnedBy(S) != Flag && Return->getRetValue() &&
                     constantOf(*Return->getRetValue(), Body.Unit.AST) != 0))))
      return std::nullopt;
  }
  return VerdictFlag{Flag->getName(), IsSetLater ? Outermost : nullptr};
}

} // namespace cutidy
