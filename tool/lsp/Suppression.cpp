#include "tool/lsp/Suppression.h"
#include "checks/source/RawTokens.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;
namespace tok = clang::tok;

namespace cutidy::lsp {

std::optional<Edit> castToVoid(const SourceFile &Source, const Finding &Found) {
  // A macro that hides the call need not be an expression.
  if (!Found.IsSilencedByVoidCast ||
      !StringRef(Found.Code).split('(').first.contains(Found.Callee))
    return std::nullopt;
  unsigned Start = Source.offsetOf(Found.Where);

  bool InConditional = false;
  RawTokens Tokens(Source.text());
  std::optional<RawToken> Token;
  while ((Token = Tokens.next()) && Token->Offset < Start + Found.Length)
    if (Token->Offset < Start &&
        (Token->Kind == tok::question || Token->Kind == tok::semi))
      InConditional = Token->Kind == tok::question;
  if (InConditional || !Token || Token->Kind != tok::semi)
    return std::nullopt;
  return Edit{Start, 0, "(void)"};
}

Edit addNoLint(const SourceFile &Source, const Finding &Found) {
  StringRef Line = Source.line(Found.Where.Line);
  StringRef Above = Source.line(Found.Where.Line - 1);
  auto OffsetOf = [&](StringRef Part) -> unsigned {
    return Part.data() - Source.text().data();
  };
  // Extend an existing NOLINTNEXTLINE, since a new line would separate it from
  // the line that it applies to.
  constexpr llvm::StringLiteral NextLine = "NOLINTNEXTLINE(";
  if (size_t Position = Above.find(NextLine); Position != StringRef::npos)
    return {OffsetOf(Above.substr(Position + NextLine.size())), 0,
            Found.Check + ", "};
  StringRef Indent = Line.take_while(llvm::isSpace);
  StringRef Before = Line.take_front(Found.Where.Column - 1);
  // If the line may begin inside a macro, a comment or a string, no line can be
  // inserted above it.
  if (Above.ends_with("\\") || Before.contains("*/") || Before.contains('"'))
    return {OffsetOf(Line.substr(Before.size())), 0,
            "/* NOLINT(" + Found.Check + ") */ "};
  return {OffsetOf(Line), 0,
          (Indent + "// " + NextLine + Found.Check + ")" +
           Source.text().detectEOL())
              .str()};
}

} // namespace cutidy::lsp
