#include "tool/scan/PastePatterns.h"
#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/SmallVectorExtras.h"

using llvm::StringRef;
namespace tok = clang::tok;

namespace cutidy {

std::vector<std::string> pastePatternsIn(llvm::ArrayRef<RawToken> Line) {
  auto Tokens = llvm::filter_to_vector(Line, std::not_fn(&RawToken::isComment));
  // Taking too much for parameters only makes the patterns wider.
  llvm::SmallVector<StringRef> Parameters = {"__VA_ARGS__", "__VA_OPT__", ")"};
  for (const RawToken &Token : Tokens) {
    if (Token.Kind == tok::r_paren)
      break;
    Parameters.push_back(Token.Text);
  }

  std::vector<std::string> Patterns;
  std::string Pattern;
  auto IsPaste = [&](size_t Index) {
    return Index < Tokens.size() && Tokens[Index].Kind == tok::hashhash;
  };
  for (size_t Index = 1; Index < Tokens.size(); ++Index) {
    if (!IsPaste(Index - 1) && !IsPaste(Index + 1))
      continue;
    StringRef Text = Tokens[Index].Text;
    Pattern += Text != "," && llvm::is_contained(Parameters, Text) ? "*" : Text;
    if (IsPaste(Index + 1))
      continue;
    if (llvm::all_of(Pattern, [](char C) {
          return C == '*' || clang::isAsciiIdentifierContinue(C);
        }))
      Patterns.push_back(Pattern);
    Pattern.clear();
  }
  return Patterns;
}

} // namespace cutidy
