#include "tool/lsp/Suppression.h"
#include "checks/source/RawTokens.h"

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
  std::optional<RawToken> Next;
  while ((Next = Tokens.next()) && Next->Offset < Start + Found.Length)
    if (Next->Offset < Start &&
        (Next->Kind == tok::question || Next->Kind == tok::semi))
      InConditional = Next->Kind == tok::question;
  if (InConditional || !Next || Next->Kind != tok::semi)
    return std::nullopt;
  return Edit{Start, 0, "(void)"};
}

Edit addNoLint(const SourceFile &Source, const Finding &Found) {
  StringRef Line = Source.line(Found.Where.Line);
  StringRef Above = Source.line(Found.Where.Line - 1);
  auto OffsetOf = [&](StringRef Part) -> unsigned {
    return Part.data() - Source.text().data();
  };
  // A line put between would part that comment from what it is meant for.
  constexpr llvm::StringLiteral NextLine = "NOLINTNEXTLINE(";
  if (size_t At = Above.find(NextLine); At != StringRef::npos)
    return {OffsetOf(Above.substr(At + NextLine.size())), 0,
            Found.Check + ", "};
  StringRef Indent = Line.take_while(llvm::isSpace);
  StringRef Before = Line.take_front(Found.Where.Column - 1);
  // The line may begin inside a macro, a comment or a string.
  if (Above.ends_with("\\") || Before.contains("*/") || Before.contains('"'))
    return {OffsetOf(Line.substr(Before.size())), 0,
            "/* NOLINT(" + Found.Check + ") */ "};
  return {OffsetOf(Line), 0,
          (Indent + "// " + NextLine + Found.Check + ")" +
           Source.text().detectEOL())
              .str()};
}

} // namespace cutidy::lsp
