#include "tool/compile/tree/SourceOutline.h"

#include "checks/analysis/RawTokens.h"
#include "tool/compile/parse/Chevrons.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
namespace tok = clang::tok;

namespace cutidy {

static bool isGpuName(StringRef Name) {
  if (Name.size() < 4 || !StringRef("cCnN").contains(Name.front()))
    return false;
  static constexpr StringLiteral Prefixes[] = {
      "cuda",  "cublas", "cufft", "curand", "cusparse", "cusolver", "cudnn",
      "cupti", "nccl",   "nvrtc", "nvjit",  "nvjpeg",   "nvml",     "npp"};
  return any_of(Prefixes,
                [&](StringRef P) { return Name.starts_with_insensitive(P); }) ||
         (Name.starts_with("cu") && isUpper(Name[2])) ||
         (Name.starts_with("CU") && isLower(Name[2]));
}

/// \p Line is what follows the word `include`.
static void readInclude(StringRef Line, SourceOutline &Outline) {
  Line = Line.ltrim(" \t");
  bool IsAngled = Line.starts_with("<");
  if (!IsAngled && !Line.starts_with("\""))
    return;
  StringRef Name = Line.drop_front().take_until(
      [](char C) { return C == '>' || C == '"' || C == '\n'; });
  Outline.Includes.push_back({Name.str(), IsAngled});
  Outline.Has.MentionsGpu |= isGpuName(Name) || Name.starts_with("cub/");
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
  while (std::optional<RawToken> Token = Tokens.next()) {
    StringRef Word = Token->Text;
    if (Token->Kind == tok::lesslessless) {
      Outline.Has.NeedsCuda |= Previous.Text != "operator";
    } else if (Token->Kind == tok::l_paren) {
      Outline.DefinesMain |= Previous.Text == "main";
    } else if (Token->Kind == tok::raw_identifier) {
      if (Previous.Kind == tok::hash && Word == "include")
        readInclude(StringRef(Text).substr(Token->Offset + Word.size()),
                    Outline);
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
