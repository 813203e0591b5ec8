#include "checks/source/SourceText.h"
#include "llvm/ADT/STLExtras.h"

using namespace clang;

namespace cutidy {

/// Collects the tokens of code, and notes the layout and nesting of its braces.
class SourceText::Scanner {
public:
  explicit Scanner(SourceText &File) : File(File) {}

  void operator()(ArrayRef<RawToken> Line, const Directive *Read) {
    if (Read)
      return addDirective(*Read);
    for (const RawToken &Token : Line)
      addToken(Token);
  }

private:
  void addToken(const RawToken &Next) {
    File.Tokens.push_back(
        {{Next.Offset, Next.end()}, Next.Kind, Next.StartsLine});
    if (Next.isComment())
      return;
    // The braces of functions often follow another rule than those inside them.
    if (Next.Kind == tok::l_brace && Depth > 0 && Last == tok::r_paren &&
        !File.indentAt(Next.Offset).empty())
      ++(Next.StartsLine ? File.LoneBraces : File.AttachedBraces);
    if (Last == tok::r_brace && Next.Text == "else")
      ++(Next.StartsLine ? File.LoneElses : File.AttachedElses);
    Depth += (Next.Kind == tok::l_brace) - (Next.Kind == tok::r_brace);
    Last = Next.Kind;
  }

  void addDirective(const Directive &Line) {
    // Each branch of an #if starts from the same depth of braces.
    if (Line.Kind == Directive::If)
      DepthsAtIf.push_back(Depth);
    else if (Line.Kind == Directive::Else && !DepthsAtIf.empty())
      Depth = DepthsAtIf.back();
    else if (Line.Kind == Directive::EndIf && !DepthsAtIf.empty())
      DepthsAtIf.pop_back();

    if (Depth == 0 && (Last == tok::semi || Last == tok::r_brace))
      File.AtFileScope.push_back(Line.Begin);
    if (llvm::is_contained(
            {Directive::Define, Directive::Undefine, Directive::Include},
            Line.Kind) ||
        (Line.Name == "pragma" && Line.firstOperand() == "pop_macro"))
      File.MacroChanges.push_back(Line.Begin);
  }

  SourceText &File;
  tok::TokenKind Last = tok::semi;
  int Depth = 0;
  SmallVector<int> DepthsAtIf;
};

SourceText::SourceText(StringRef Text) : Text(Text), Lines(Text) {
  Directives = DirectiveTable(Text, Scanner(*this));
}

Lexeme SourceText::codeFrom(unsigned Offset) const {
  unsigned End = Text.size();
  for (const Lexeme &Next : tokensIn({Offset, End}))
    if (!Next.isComment())
      return Next;
  return {{End, End}};
}

Lexeme SourceText::codeBefore(unsigned Offset) const {
  for (const Lexeme &Next : llvm::reverse(tokensIn({0, Offset})))
    if (!Next.isComment())
      return Next;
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
  for (const Lexeme &Next : tokensIn({Offset, unsigned(Text.size())})) {
    if (Next.Begin >= nextLine(Offset))
      break;
    if (!Next.isComment())
      return std::nullopt;
    Offset = Next.End;
  }
  return nextLine(Offset);
}

StringRef SourceText::indentAt(unsigned Offset) const {
  return Text.drop_front(lineStart(Offset)).take_while([](char Next) {
    return Next == ' ' || Next == '\t';
  });
}

bool SourceText::startsLine(unsigned Offset) const {
  return lineStart(Offset) + indentAt(Offset).size() == Offset;
}

StringRef SourceText::lineEndAt(unsigned Offset) const {
  // The last line may have no line end, and then goes by the one before it.
  for (unsigned End : {nextLine(Offset), lineStart(Offset)})
    for (StringRef LineEnd : {"\r\n", "\n", "\r"})
      if (Text.take_front(End).ends_with(LineEnd))
        return LineEnd;
  return "\n";
}

} // namespace cutidy
