#include "tool/scan/SourceOutline.h"

#include "checks/analysis/coverage/FallibleCalls.h"
#include "checks/platform/Libraries.h"
#include "checks/source/RawTokens.h"
#include "tool/scan/Chevrons.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
namespace tok = clang::tok;

namespace cutidy {

static bool isGpuName(StringRef Name) {
  if (Name.size() < 4)
    return false;
  // The driver's prefix is too short to tell by, so it goes by its case.
  return any_of(knownLibraries(),
                [&](const Library &Known) {
                  return toLower(Name[0]) == Known.Prefix[0] &&
                         Known.Prefix != "cu" &&
                         Name.starts_with_insensitive(Known.Prefix);
                }) ||
         (Name.starts_with("cu") && isUpper(Name[2])) ||
         (Name.starts_with("CU") && isLower(Name[2]));
}

/// \p Line is what follows the word `include`.
static void readInclude(StringRef Line, bool IsConditional,
                        SourceOutline &Outline) {
  Line = Line.ltrim(" \t");
  bool IsAngled = Line.starts_with("<");
  if (!IsAngled && !Line.starts_with("\""))
    return;
  StringRef Name = Line.drop_front().take_until(
      [](char C) { return C == '>' || C == '"' || C == '\n'; });
  Outline.Includes.push_back({Name.str(), IsAngled, IsConditional});
  Outline.Has.MentionsGpu |= isGpuName(Name) || Name.starts_with("cub/");
  Outline.Has.IncludesRuntime |= Name.starts_with("cuda_runtime");
  Outline.Has.NeedsCxx20 |=
      IsAngled && is_contained({"concepts", "ranges", "span", "numbers", "bit",
                                "compare", "source_location", "coroutine"},
                               Name);
}

SourceOutline outlineOf(std::string Text) {
  joinSpacedChevrons(Text);
  SourceOutline Outline;
  RawTokens Tokens(Text);
  RawToken Previous;
  int Depth = 0;
  unsigned Directives = 0;
  while (std::optional<RawToken> Token = Tokens.next()) {
    StringRef Word = Token->Text;
    if (Token->Kind == tok::lesslessless) {
      Outline.Has.NeedsCuda |= Previous.Text != "operator";
      Outline.Has.HasSites |= Previous.Text != "operator";
    } else if (Token->Kind == tok::l_paren) {
      Outline.DefinesMain |= Previous.Text == "main";
      if (const Library *From = libraryByName(Previous.Text)) {
        Outline.Has.HasSites = true;
        Outline.Has.CallsRuntime |= From->isRuntime();
      }
    } else if (Token->Kind == tok::raw_identifier) {
      if (Previous.Kind == tok::hash && Word != "pragma") {
        Depth += Word.starts_with("if") - (Word == "endif");
        // #ifndef and #define at the top are an include guard.
        if (++Directives == 2 && Word == "define" && Depth == 1)
          Depth = 0;
        Depth = std::max(Depth, 0);
        if (Word == "include")
          readInclude(StringRef(Text).substr(Token->Offset + Word.size()),
                      Depth > 0, Outline);
      }
      // Portable headers define or test __global__ without being CUDA.
      Outline.Has.NeedsCuda |=
          Previous.Text == "__global__" && !Token->StartsLine;
      Outline.Has.NeedsCxx20 |= Word == "consteval" || Word == "constinit" ||
                                (Previous.Kind == tok::greater &&
                                 (Word == "concept" || Word == "requires"));
      Outline.Has.MentionsGpu |= isGpuName(Word);
    }
    Previous = *Token;
  }
  Outline.Has.MentionsGpu |= Outline.Has.NeedsCuda;
  return Outline;
}

} // namespace cutidy
