#include "checks/analysis/errorchecks/CheckStatements.h"

using namespace clang;
using llvm::is_contained;

namespace cutidy {

/// Returns the parentheses around \p Inner, if they are in the same statement.
static std::optional<Span> parenthesesAround(Span Inner,
                                             const SourceText &File) {
  auto Find = [&](Lexeme Tok, tok::TokenKind Wanted, tok::TokenKind Opposite,
                  auto Step) -> std::optional<Lexeme> {
    for (int Depth = 0; !is_contained(
             {tok::semi, tok::l_brace, tok::r_brace, tok::eof}, Tok.Kind);
         Tok = Step(Tok)) {
      Depth += (Tok.Kind == Opposite) - (Tok.Kind == Wanted);
      if (Depth < 0)
        return Tok;
    }
    return std::nullopt;
  };
  auto Open = Find(File.codeBefore(Inner.Begin), tok::l_paren, tok::r_paren,
                   [&](Lexeme Tok) { return File.codeBefore(Tok.Begin); });
  if (!Open)
    return std::nullopt;
  auto Close = Find(File.codeFrom(Inner.End), tok::r_paren, tok::l_paren,
                    [&](Lexeme Tok) { return File.codeFrom(Tok.End); });
  return Close ? std::optional(Span{Open->Begin, Close->End}) : std::nullopt;
}

/// Returns the tokens of \p Bytes without the spaces between them.
static std::string spellingOf(Span Bytes, const SourceText &File) {
  std::string Text;
  for (const Lexeme &Tok : File.tokensIn(Bytes))
    Text += File.textOf(Tok);
  return Text;
}

/// Builds the form of the statement \p Whole with \p Operand left out. Lines
/// are joined up to \p LayoutFrom, since they were broken for that operand.
static std::optional<CheckStatement> formOf(StringRef Name, Span Whole,
                                            Span Operand, unsigned LayoutFrom,
                                            const SourceText &File) {
  if (!File.directives().in(Whole).empty())
    return std::nullopt;
  CheckStatement Found{{Name.str()}, Whole.Begin};
  Lexeme Previous;
  for (const Lexeme &Tok : File.tokensIn(Whole)) {
    std::string &Text =
        Tok.Begin <= Operand.Begin ? Found.Form.Before : Found.Form.After;
    bool IsInOperand = Operand.Begin <= Tok.Begin && Tok.Begin < Operand.End;
    Lexeme Last = std::exchange(Previous, Tok);
    if (IsInOperand && Tok.Begin > Operand.Begin)
      continue;
    if (Tok.isComment() && !IsInOperand)
      return std::nullopt;
    if (Tok.Begin == Whole.Begin)
      Text.clear();
    else if (!Tok.StartsLine)
      Text += File.textOf({Last.End, Tok.Begin});
    else if (Tok.Begin >= LayoutFrom)
      Text += "\n" + File.indentAt(Tok.Begin)
                         .substr(File.indentAt(Whole.Begin).size())
                         .str();
    else if (Last.Kind != tok::l_paren && Tok.Kind != tok::r_paren)
      Text += ' ';

    if (IsInOperand)
      continue;
    if (Tok.Kind != tok::string_literal) {
      Text += File.textOf(Tok);
    } else if (Found.Form.hasMessage()) {
      return std::nullopt;
    } else {
      Found.Message = File.textOf(Tok).drop_front().drop_back();
      Text += CheckForm::MessageLiteral;
    }
  }
  return Found;
}

static bool startsStatement(unsigned Offset, const SourceText &File) {
  Lexeme Before = File.codeBefore(Offset);
  return is_contained(
             {tok::semi, tok::l_brace, tok::r_brace, tok::colon, tok::r_paren},
             Before.Kind) ||
         File.textOf(Before) == "else";
}

/// Reads `if (...) return VALUE;`, whose parentheses are \p Condition.
static std::optional<CheckStatement>
returningIf(StringRef Name, Span Call, Span Condition, const SourceText &File) {
  constexpr unsigned MaxValueTokens = 8;
  Lexeme Return = File.codeFrom(Condition.End);
  bool HasBraces = Return.Kind == tok::l_brace;
  if (HasBraces)
    Return = File.codeFrom(Return.End);
  if (File.textOf(Return) != "return")
    return std::nullopt;
  Lexeme Semicolon = File.codeFrom(Return.End);
  for (unsigned Count = 0; Semicolon.Kind != tok::semi;
       Semicolon = File.codeFrom(Semicolon.End))
    if (++Count > MaxValueTokens)
      return std::nullopt;
  Lexeme Last = HasBraces ? File.codeFrom(Semicolon.End) : Semicolon;
  if ((HasBraces && Last.Kind != tok::r_brace) ||
      File.textOf(File.codeFrom(Last.End)) == "else")
    return std::nullopt;
  std::optional<CheckStatement> Found =
      formOf(Name,
             {File.codeBefore(Condition.Begin).Begin,
              HasBraces ? Last.End : Semicolon.Begin},
             Call, Condition.End, File);
  if (Found)
    Found->Form.Exit = File.textOf({Return.Begin, Semicolon.Begin});
  return Found;
}

std::optional<CheckStatement> checkAround(Span Call, const SourceText &File,
                                          StringRef Success) {
  constexpr unsigned MaxNesting = 3;
  Span Whole = Call;
  StringRef Name;
  for (unsigned Depth = 0; Depth < MaxNesting; ++Depth) {
    std::optional<Span> Parentheses = parenthesesAround(Whole, File);
    if (!Parentheses)
      break;
    Lexeme Head = File.codeBefore(Parentheses->Begin);
    if (File.textOf(Head) == "if") {
      std::string Test = spellingOf({Parentheses->Begin, Whole.Begin}, File) +
                         "@" + spellingOf({Whole.End, Parentheses->End}, File);
      if (Name.empty() ? Test != "(@!=" + Success.str() + ")" &&
                             Test != "(" + Success.str() + "!=@)"
                       : Test != "(!@)")
        break;
      return returningIf(Name.empty() ? PlainIf : Name, Call, *Parentheses,
                         File);
    }
    if (Head.Kind != tok::raw_identifier ||
        is_contained({"while", "for", "switch", "return", "assert"},
                     File.textOf(Head)) ||
        !is_contained({tok::l_paren, tok::comma},
                      File.codeBefore(Whole.Begin).Kind) ||
        !is_contained({tok::r_paren, tok::comma},
                      File.codeFrom(Whole.End).Kind))
      break;
    Whole = {Head.Begin, Parentheses->End};
    while (File.codeBefore(Whole.Begin).Kind == tok::coloncolon)
      Whole.Begin = File.codeBefore(File.codeBefore(Whole.Begin).Begin).Begin;
    Name = File.textOf({Whole.Begin, Head.End});
    // A macro that is a block is often written without a `;`.
    if (Lexeme Next = File.codeFrom(Whole.End);
        startsStatement(Whole.Begin, File) &&
        (Next.Kind == tok::semi || Next.Kind == tok::r_brace ||
         Next.Kind == tok::raw_identifier))
      return formOf(Name, Whole, Call, Whole.End, File);
  }
  return std::nullopt;
}

std::optional<CheckStatement> checkAfter(Span Site, const SourceText &File) {
  Lexeme Semicolon = File.codeFrom(Site.End);
  Lexeme Head = File.codeFrom(Semicolon.End);
  if (Semicolon.Kind != tok::semi || Head.Kind != tok::raw_identifier ||
      is_contained({"return", "break", "continue"}, File.textOf(Head)))
    return std::nullopt;
  Lexeme Open = File.codeFrom(Head.End);
  while (Open.Kind == tok::coloncolon) {
    Head.End = File.codeFrom(Open.End).End;
    Open = File.codeFrom(Head.End);
  }
  if (Open.Kind == tok::semi)
    return CheckStatement{{File.textOf(Head).str(), File.textOf(Head).str()},
                          Head.Begin};
  if (Open.Kind != tok::l_paren)
    return std::nullopt;
  Lexeme Close = File.codeFrom(Open.End);
  while (Close.Kind == tok::string_literal || Close.Kind == tok::comma ||
         is_contained({"__FILE__", "__LINE__", "__func__", "__FUNCTION__"},
                      File.textOf(Close)))
    Close = File.codeFrom(Close.End);
  // The last argument may say how to leave, as in `CHECK("copy", return -1)`.
  if (is_contained({"return", "goto"}, File.textOf(Close)))
    do
      Close = File.codeFrom(Close.End);
    while (is_contained({tok::minus, tok::numeric_constant, tok::raw_identifier,
                         tok::coloncolon},
                        Close.Kind));
  if (Close.Kind != tok::r_paren || File.codeFrom(Close.End).Kind != tok::semi)
    return std::nullopt;
  return formOf(File.textOf(Head), {Head.Begin, Close.End},
                {Open.Begin, Open.Begin}, Close.End, File);
}

} // namespace cutidy
