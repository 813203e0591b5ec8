#include "tool/frontend/recovery/BrokenLoops.h"
#include "checks/analysis/ProjectVisitor.h"
#include "checks/analysis/coverage/ActiveSites.h"
#include "checks/platform/Functions.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/MapVector.h"

using namespace clang;

namespace cutidy {
namespace {

/// Finds the range-based loops that the AST has kept.
class KeptLoops : public ProjectVisitor {
public:
  using ProjectVisitor::ProjectVisitor;

  llvm::DenseSet<SourceLocation> Keywords;

  bool VisitCXXForRangeStmt(const CXXForRangeStmt *Loop) override {
    Keywords.insert(Unit.SM.getSpellingLoc(Loop->getForLoc()));
    return true;
  }
};

} // namespace

/// Returns the offset of the colon if \p Tokens are `(declaration : range)`.
static std::optional<unsigned> colonOfRangeLoop(ArrayRef<Lexeme> Tokens) {
  std::optional<unsigned> Colon;
  int Depth = 0;
  for (const Lexeme &Token : Tokens) {
    Depth += (Token.Kind == tok::l_paren) - (Token.Kind == tok::r_paren);
    if (Depth == 0 || Token.Kind == tok::semi)
      return Depth == 0 ? Colon : std::nullopt;
    if (Depth == 1 && Token.Kind == tok::colon && !Colon)
      Colon = Token.Begin;
  }
  return std::nullopt;
}

/// Whether the body of the loop that has \p Tokens after its keyword begins by
/// freeing something. A fix has to know of that.
static bool beginsByFreeing(ArrayRef<Lexeme> Tokens, const SourceText &Source) {
  return llvm::any_of(
      Tokens.take_until(
          [](const Lexeme &Tok) { return Tok.Kind == tok::semi; }),
      [&](const Lexeme &Tok) { return soundsLikeFree(Source.textOf(Tok)); });
}

Overlay withBrokenLoopsRewritten(const UnitContext &Unit) {
  if (Unit.Parse.Errors.empty())
    return {};
  llvm::MapVector<FileID, bool> HasMissedSite;
  for (const ActiveSite &Site : activeSitesOf(Unit))
    HasMissedSite[Unit.SM.getFileID(Unit.SM.getExpansionLoc(
        Site.Tokens->Callee.getBegin()))] |= !Site.IsSeen && !Site.IsUndeclared;
  if (HasMissedSite.empty())
    return {};

  KeptLoops Kept(Unit);
  Kept.run();
  Overlay Rewritten;
  for (auto [File, IsNeeded] : HasMissedSite) {
    const SourceText &Source = Unit.textOf(File);
    ArrayRef<Lexeme> Tokens =
        Source.tokensIn({0, unsigned(Source.Text.size())});
    auto Replace = [&](unsigned Offset, StringRef With) {
      Rewritten.try_emplace(Unit.pathOf(File), Source.Text)
          .first->second.replace(Offset, With.size(), With);
    };
    for (auto [Index, Token] : llvm::enumerate(Tokens)) {
      if (Source.textOf(Token) != "for" ||
          Kept.Keywords.contains(Unit.SM.getComposedLoc(File, Token.Begin)))
        continue;
      if (std::optional<unsigned> Colon =
              colonOfRangeLoop(Tokens.drop_front(Index + 1))) {
        Replace(Token.Begin, LoopMacro.split('=').first);
        Replace(*Colon, "=");
        IsNeeded |= beginsByFreeing(Tokens.drop_front(Index + 1), Source);
      }
    }
    if (!IsNeeded)
      Rewritten.erase(Unit.pathOf(File));
  }
  // An editor may have changed a file's text since the parse began.
  for (unsigned Index = 0;
       !Rewritten.empty() && Index < Unit.SM.local_sloc_entry_size(); ++Index) {
    const SrcMgr::SLocEntry &Entry = Unit.SM.getLocalSLocEntry(Index);
    SourceLocation Start =
        SourceLocation::getFromRawEncoding(Entry.getOffset());
    if (Entry.isFile() && Unit.isProjectCode(Start))
      Rewritten.try_emplace(Unit.pathOf(Unit.SM.getFileID(Start)),
                            Unit.SM.getBufferData(Unit.SM.getFileID(Start)));
  }
  return Rewritten;
}

} // namespace cutidy
