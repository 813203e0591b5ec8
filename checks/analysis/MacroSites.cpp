#include "checks/analysis/MacroSites.h"
#include "checks/analysis/Macros.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cutidy {

tok::TokenKind MacroSite::kindAt(int Distance) const {
  ptrdiff_t Index = (Distance < 0 ? Tokens.begin() : Tokens.end() - 1) -
                    Macro->tokens_begin() + Distance;
  return Index >= 0 && Index < Macro->getNumTokens()
             ? Macro->getReplacementToken(Index).getKind()
             : tok::eof;
}

/// Returns \p Loc, and the places outside each expansion that it begins or
/// ends.
static SmallVector<SourceLocation, 4> edgesOf(SourceLocation Loc, bool IsEnd,
                                              const UnitContext &Unit) {
  const SourceManager &SM = Unit.SM;
  SmallVector<SourceLocation, 4> Edges;
  while (Loc.isMacroID()) {
    Edges.push_back(Loc);
    unsigned Length = Lexer::MeasureTokenLength(SM.getSpellingLoc(Loc), SM,
                                                Unit.AST.getLangOpts());
    if (IsEnd ? !SM.isAtEndOfImmediateMacroExpansion(
                    Loc.getLocWithOffset(Length), &Loc)
              : !SM.isAtStartOfImmediateMacroExpansion(Loc, &Loc))
      break;
  }
  return Edges;
}

/// \p Begin and \p End are in the body of the same expansion.
static std::optional<MacroSite>
siteBetween(SourceLocation Begin, SourceLocation End, const UnitContext &Unit) {
  const SourceManager &SM = Unit.SM;
  if (!Unit.isProjectCode(SM.getSpellingLoc(Begin)))
    return std::nullopt;
  const IdentifierInfo *Name =
      Unit.PP.getIdentifierInfo(macroContaining(Begin, Unit.AST));
  const MacroInfo *Macro = Unit.macroAt(*Name, Begin);
  if (!Macro)
    return std::nullopt;
  auto Find = [&](SourceLocation Loc) {
    return llvm::find_if(Macro->tokens(),
                         [Spelled = SM.getSpellingLoc(Loc)](const Token &Tok) {
                           return Tok.getLocation() == Spelled;
                         });
  };
  const Token *First = Find(Begin), *Last = Find(End);
  if (First > Last || Last == Macro->tokens_end())
    return std::nullopt;
  return MacroSite{Name, Macro, {First, Last + 1}};
}

std::optional<MacroSite> macroSiteOf(SourceRange Range,
                                     const UnitContext &Unit) {
  const SourceManager &SM = Unit.SM;
  auto [Begin, End] = std::pair(Range.getBegin(), Range.getEnd());
  while (Begin.isMacroID() && End.isMacroID()) {
    auto Begins = edgesOf(Begin, /*IsEnd=*/false, Unit);
    for (SourceLocation Last : edgesOf(End, /*IsEnd=*/true, Unit))
      for (SourceLocation First : Begins)
        if (SM.isMacroBodyExpansion(Last) &&
            SM.getFileID(First) == SM.getFileID(Last))
          if (std::optional<MacroSite> Site = siteBetween(First, Last, Unit))
            return Site;
    // The code may be a part of an argument, which another macro has written.
    if (!SM.isMacroArgExpansion(Begin) || !SM.isMacroArgExpansion(End))
      break;
    Begin = SM.getImmediateSpellingLoc(Begin);
    End = SM.getImmediateSpellingLoc(End);
  }
  return std::nullopt;
}

} // namespace cutidy
