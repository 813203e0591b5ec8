#include "checks/Suppressions.h"
#include "checks/source/RawTokens.h"
#include "clang/Tooling/Core/Diagnostic.h"

using namespace clang;

namespace cutidy {

static std::string withOnlyComments(StringRef Source) {
  std::string Text = Source.str();
  RawTokens Tokens(Source);
  while (std::optional<RawToken> Token = Tokens.next())
    std::replace_if(
        &Text[Token->Offset], &Text[Token->end()],
        [](char C) { return C != '\n' && C != '\r'; }, ' ');
  // clang-tidy's reader takes only a line feed for the end of a line.
  if (!Source.contains('\n'))
    llvm::replace(Text, '\r', '\n');
  return Text;
}

Suppressions::Comments::Comments(StringRef Source)
    : Text(withOnlyComments(Source)), File("comments", Text) {}

bool Suppressions::silenceAt(StringRef Check, SourceLocation Loc,
                             bool InBlocks) {
  auto [File, Offset] = SM.getDecomposedSpellingLoc(Loc);
  auto [Entry, IsNew] = Files.try_emplace(File);
  if (IsNew && SM.getBufferData(File).contains("NOLINT"))
    Entry->second = std::make_unique<Comments>(SM.getBufferData(File));
  if (!Entry->second)
    return false;
  SourceManager &Blanked = Entry->second->File.get();
  DiagnosticStorage NoArguments;
  SmallVector<tooling::Diagnostic, 1> UnmatchedBlocks;
  return Entry->second->NoLint.shouldSuppress(
      DiagnosticsEngine::Warning,
      Diagnostic(&Blanked.getDiagnostics(),
                 Blanked.getComposedLoc(Blanked.getMainFileID(), Offset),
                 /*DiagID=*/0, NoArguments, ""),
      Check, UnmatchedBlocks, /*AllowIO=*/true, InBlocks);
}

bool Suppressions::silence(StringRef Check, SourceLocation Loc, bool InBlocks) {
  if (silenceAt(Check, SM.getFileLoc(Loc), InBlocks))
    return true;
  for (; Loc.isMacroID(); Loc = SM.getImmediateMacroCallerLoc(Loc))
    if (silenceAt(Check, Loc, InBlocks))
      return true;
  return silenceAt(Check, Loc, InBlocks);
}

} // namespace cutidy
