#include "checks/analysis/BrokenCode.h"
#include "checks/analysis/Calls.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cutidy {

bool isUnresolved(const Stmt &S, const ASTContext &AST) {
  if (const auto *Declaration = dyn_cast<DeclStmt>(&S))
    return llvm::any_of(Declaration->decls(), [](const Decl *Declared) {
      return Declared->isInvalidDecl();
    });
  const auto *Value = dyn_cast<Expr>(&S);
  if (!Value || !Value->containsErrors() || isLaunch(S, AST))
    return false;
  if (isCall(S, AST))
    return candidatesOf(*Value).empty();
  // An unknown name keeps its arguments, or nothing at all.
  return isa<RecoveryExpr>(S) && S.getBeginLoc() != S.getEndLoc();
}

SourceLocation lastDroppedStatement(const FunctionBody &Body) {
  const SourceManager &SM = Body.Unit.SM;
  auto Contains = [&](const Stmt *S, SourceLocation Loc) {
    CharSourceRange Range = SM.getExpansionRange(S->getSourceRange());
    return !(Loc < Range.getBegin()) && !(Range.getEnd() < Loc);
  };

  SourceLocation Last;
  for (const ParseError &Error : Body.Unit.Parse.Errors) {
    SourceLocation Loc = SM.getExpansionLoc(Error.Where);
    const Stmt *Innermost = Body.Function.getBody();
    if (Loc.isInvalid() || !Contains(Innermost, Loc))
      continue;
    while (true) {
      auto Children = Innermost->children();
      auto Child = llvm::find_if(
          Children, [&](const Stmt *S) { return S && Contains(S, Loc); });
      if (Child == Children.end())
        break;
      Innermost = *Child;
    }
    // A branch that fails to parse is replaced by an empty statement.
    if (isa<CompoundStmt, NullStmt, IfStmt>(Innermost) && Last < Loc)
      Last = Loc;
  }
  return Last;
}

} // namespace cutidy
