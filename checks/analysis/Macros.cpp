#include "checks/analysis/Macros.h"
#include "checks/source/RawTokens.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cutidy {

StringRef macroContaining(SourceLocation Loc, const ASTContext &AST) {
  const SourceManager &SM = AST.getSourceManager();
  SourceLocation Name =
      SM.getSpellingLoc(SM.getImmediateExpansionRange(Loc).getBegin());
  return withoutContinuations(
      {SM.getCharacterData(Name),
       Lexer::MeasureTokenLength(Name, SM, AST.getLangOpts())});
}

SmallVector<MacroArgument, 2> macrosReceiving(SourceLocation Loc,
                                              const ASTContext &AST) {
  const SourceManager &SM = AST.getSourceManager();
  SmallVector<MacroArgument, 2> Steps;
  while (Loc.isMacroID()) {
    SourceLocation Expansion = SM.getImmediateExpansionRange(Loc).getBegin();
    if (!SM.isMacroArgExpansion(Loc)) {
      Loc = Expansion;
      continue;
    }
    Steps.push_back({macroContaining(Expansion, AST), Expansion});
    Loc = SM.getImmediateSpellingLoc(Loc);
  }
  return Steps;
}

bool isInAssert(SourceLocation Loc, const ASTContext &AST) {
  return llvm::any_of(macrosReceiving(Loc, AST), [](const MacroArgument &Step) {
    return Step.Macro == "assert";
  });
}

bool isAssertItself(SourceLocation Loc, const ASTContext &AST) {
  return Loc.isMacroID() && !AST.getSourceManager().isMacroArgExpansion(Loc) &&
         macroContaining(Loc, AST) == "assert";
}

} // namespace cutidy
