#include "checks/source/SourceText.h"
#include "llvm/ADT/STLExtras.h"

using namespace clang;

namespace cutidy {

/// Collects the tokens of code, and notes the layout and nesting of its braces.
class SourceText::Scanner {
public:
  explicit Scanner(SourceText &File) : File(File) {}

  void operator()(ArrayRef<RawToken> Line, const Directive *LineDirective) {
    if (LineDirective)
      return addDirective(*LineDirective);
    for (const RawToken &Token : Line)
      addToken(Token);
  }

private:
  void addToken(const RawToken &Tok) {
    File.Tokens.push_back({{Tok.Offset, Tok.end()}, Tok.Kind, Tok.StartsLine});
    if (Tok.isComment())
      return;
    // Only nested braces count, as those of functions often follow another
    // style.
    if (Tok.Kind == tok::l_brace && Depth > 0 && LastKind == tok::r_paren &&
        !File.indentAt(Tok.Offset).empty())
      ++(Tok.StartsLine ? File.LoneBraces : File.AttachedBraces);
    File.BareExits += LastKind == tok::r_paren && Tok.Text == "return";
    if (LastKind == tok::r_brace && Tok.Text == "else")
      ++(Tok.StartsLine ? File.LoneElses : File.AttachedElses);
    Depth += (Tok.Kind == tok::l_brace) - (Tok.Kind == tok::r_brace);
    LastKind = Tok.Kind;
  }

  void addDirective(const Directive &Line) {
    // Each branch of an #if starts from the same depth of braces.
    if (Line.Kind == Directive::If)
      DepthsAtIf.push_back(Depth);
    else if (Line.Kind == Directive::Else && !DepthsAtIf.empty())
      Depth = DepthsAtIf.back();
    else if (Line.Kind == Directive::EndIf && !DepthsAtIf.empty())
      DepthsAtIf.pop_back();

    if (Depth == 0 && (LastKind == tok::semi || LastKind == tok::r_brace))
      File.AtFileScope.push_back(Line.Begin);
    if (llvm::is_contained(
            {Directive::Define, Directive::Undefine, Directive::Include},
            Line.Kind) ||
        (Line.Name == "pragma" && Line.firstOperand() == "pop_macro"))
      File.MacroChanges.push_back(Line.Begin);
  }

  SourceText &File;
  tok::TokenKind LastKind = tok::semi;
  int Depth = 0;
  SmallVector<int> DepthsAtIf;
};

SourceText::SourceText(StringRef Text) : Text(Text), Lines(Text) {
  Directives = DirectiveTable(Text, Scanner(*this));
}

Lexeme SourceText::codeFrom(unsigned Offset) const {
  unsigned End = Text.size();
  for (const Lexeme &Tok : tokensIn({Offset, End}))
    if (!Tok.isComment())
      return Tok;
  return {{End, End}};
}

Lexeme SourceText::codeBefore(unsigned Offset) const {
  for (const Lexeme &Tok : llvm::reverse(tokensIn({0, Offset})))
    if (!Tok.isComment())
      return Tok;
  return {};
}

bool SourceText::isAtFileScope(const Directive &Line) const {
  return llvm::binary_search(AtFileScope, Line.Begin);
}

unsigned SourceText::macroChangesBefore(unsigned Offset) const {
  return llvm::lower_bound(MacroChanges, Offset) - MacroChanges.begin();
}

unsigned SourceText::lineStart(unsigned Offset) const {
  unsigned Start = Lines.startOf(Lines.lineAt(Offset));
  return Start == 0 && Text.starts_with(ByteOrderMark) ? ByteOrderMark.size()
                                                       : Start;
}

std::optional<unsigned>
SourceText::nextLineAfterComments(unsigned Offset) const {
  for (const Lexeme &Tok : tokensIn({Offset, unsigned(Text.size())})) {
    if (Tok.Begin >= nextLine(Offset))
      break;
    if (!Tok.isComment())
      return std::nullopt;
    Offset = Tok.End;
  }
  return nextLine(Offset);
}

StringRef SourceText::indentAt(unsigned Offset) const {
  return Text.drop_front(lineStart(Offset)).take_while([](char Char) {
    return Char == ' ' || Char == '\t';
  });
}

bool SourceText::startsLine(unsigned Offset) const {
  return lineStart(Offset) + indentAt(Offset).size() == Offset;
}

StringRef SourceText::lineEndAt(unsigned Offset) const {
  // The last line may have no line end, and then uses that of the line before.
  for (unsigned End : {nextLine(Offset), lineStart(Offset)})
    for (StringRef LineEnd : {"\r\n", "\n", "\r"})
      if (Text.take_front(End).ends_with(LineEnd))
        return LineEnd;
  return "\n";
}

} // namespace cutidy
