#include "checks/fixes/StatementEdits.h"
#include "checks/source/Edits.h"

using namespace clang;

namespace cutidy {

static unsigned columnOf(const SourceText &File, unsigned Offset,
                         unsigned TabWidth) {
  unsigned Column = 0;
  for (char Char : File.textOf({File.lineStart(Offset), Offset}))
    if (Char == '\t')
      Column += TabWidth - Column % TabWidth;
    else // The later bytes of a UTF-8 character take no room.
      Column += (Char & 0xC0) != 0x80;
  return Column;
}

/// Whether the token at \p Offset is aligned with the first token after a `(`
/// or `<<<` of \p FirstLine.
static bool isAligned(const SourceText &File, ArrayRef<Lexeme> FirstLine,
                      unsigned Offset) {
  for (auto [Open, First] : llvm::zip(FirstLine, FirstLine.drop_front()))
    if (llvm::is_contained({tok::l_paren, tok::lesslessless}, Open.Kind))
      for (unsigned TabWidth : {4, 8})
        if (columnOf(File, First.Begin, TabWidth) ==
            columnOf(File, Offset, TabWidth))
          return true;
  return false;
}

/// Keeps the later lines of \p Bytes aligned with the first, which moves right
/// by \p Shift columns.
static void realign(const SourceText &File, Span Bytes, size_t Shift,
                    Edits &Change) {
  unsigned SecondLine = File.nextLine(Bytes.Begin);
  if (SecondLine >= Bytes.End)
    return;
  ArrayRef<Lexeme> Later = File.tokensIn({SecondLine, Bytes.End});
  auto BeginsLine = [&](const Lexeme &Tok) {
    return Tok.StartsLine && File.startsLine(Tok.Begin);
  };
  ArrayRef<Lexeme> FirstLine = File.tokensIn({Bytes.Begin, SecondLine});
  if (llvm::none_of(Later, [&](const Lexeme &Tok) {
        return BeginsLine(Tok) && isAligned(File, FirstLine, Tok.Begin);
      }))
    return;
  unsigned Margin = columnOf(File, Bytes.Begin, 4);
  for (const Lexeme &Tok : Later)
    if (BeginsLine(Tok) && columnOf(File, Tok.Begin, 4) > Margin)
      Change.push_back({Tok.Begin, 0, std::string(Shift, ' ')});
}

/// Returns where a new line can go after the statement, or nothing if code
/// follows on the same line.
static std::optional<unsigned> lineAfter(const EditSite &At) {
  std::optional<unsigned> Next =
      At.File.nextLineAfterComments(At.Statement.End);
  if (!Next)
    return std::nullopt;
  StringRef Before = At.File.Text.take_front(*Next);
  return (Before.ends_with("\n") || Before.ends_with("\r")) &&
                 !Before.rtrim().ends_with("\\")
             ? Next
             : std::nullopt;
}

/// Puts braces, in the file's style, around a body that is on lines of its own.
/// \p Added becomes the last statement inside them.
static void addBraceLines(const EditSite &At, unsigned NextLine,
                          StringRef Added, Edits &Change) {
  const SourceText &File = At.File;
  std::string LineEnd = File.lineEndAt(At.Statement.End).str();
  std::string Outer = File.indentAt(At.KeywordOffset).str();
  unsigned HeaderEnd = File.codeBefore(At.Statement.Begin).End;
  std::optional<unsigned> AfterHeader = File.nextLineAfterComments(HeaderEnd);
  if (File.bracesStandAlone() && AfterHeader)
    Change.insert(Change.begin(), {*AfterHeader, 0, Outer + "{" + LineEnd});
  else
    Change.insert(Change.begin(), {HeaderEnd, 0, " {"});

  if (!Added.empty())
    Change.push_back(
        {NextLine, 0,
         (File.indentAt(At.Statement.Begin) + Added + LineEnd).str()});
  unsigned Next = File.codeFrom(NextLine).Begin;
  bool JoinsNext = At.HasContinuation && !File.bracesStandAlone() &&
                   !File.elseStandsAlone() &&
                   File.textOf({NextLine, Next}) == Outer;
  Change.push_back(JoinsNext ? Edit{Next, 0, "} "}
                             : Edit{NextLine, 0, Outer + "}" + LineEnd});
}

/// Puts the statement, as \p Change edits it, and \p Added into a new block.
static Edits enclose(const EditSite &At, StringRef Added, Edits Change) {
  const SourceText &File = At.File;
  const DirectiveTable &Directives = File.directives();
  auto [Begin, End] = At.Statement;
  if (Directives.branchAt(Begin) != Directives.branchAt(End))
    return {};
  std::optional<unsigned> NextLine = lineAfter(At);
  if (At.Parent == ParentKind::Control && NextLine && File.startsLine(Begin) &&
      Directives.branchAt(At.KeywordOffset) == Directives.branchAt(Begin) &&
      File.directives().in({File.codeBefore(Begin).End, Begin}).empty()) {
    addBraceLines(At, *NextLine, Added, Change);
  } else {
    Change.insert(Change.begin(), {Begin, 0, "{ "});
    realign(File, At.Statement, 2, Change);
    Change.push_back({End, 0, Added.empty() ? " }" : " " + Added.str() + " }"});
  }
  return joinEdits(std::move(Change));
}

Edits wrap(const EditSite &At, const CheckText &Check) {
  // A directive among a macro's arguments is undefined behaviour.
  if (!At.File.directives().in(At.Bytes).empty() ||
      (At.Statement.Begin != At.Bytes.Begin &&
       Check.Form != StatementShape::Expression))
    return {};
  Edits Change = {{At.Bytes.Begin, 0, Check.Before}};
  realign(At.File, At.Bytes, Check.Before.size(), Change);
  Change.push_back({At.Bytes.End, 0, Check.After});
  if (Check.endsStatement() && At.Parent != ParentKind::None)
    Change.push_back({At.Statement.End - 1, 1, ""});
  return withBraces(At, Check.Form, joinEdits(std::move(Change)));
}

Edits withBraces(const EditSite &At, StatementShape Form, Edits Change) {
  if (Change.empty() || Form == StatementShape::Expression)
    return Change;
  if (At.Parent == ParentKind::None)
    return {};
  bool IsSafeAlone = At.Parent == ParentKind::Block ||
                     Form == StatementShape::Statement ||
                     (Form == StatementShape::Block &&
                      At.Parent == ParentKind::Control && !At.HasContinuation);
  return IsSafeAlone ? Change : enclose(At, "", std::move(Change));
}

Edits replaceAround(const EditSite &At, Span Operand, const CheckText &Check) {
  unsigned End = Check.endsStatement() ? At.Statement.End : At.Bytes.End;
  return withBraces(
      At, Check.Form,
      {{At.Bytes.Begin, Operand.Begin - At.Bytes.Begin, Check.Before},
       {Operand.End, End - Operand.End, Check.After}});
}

Edit statementBefore(unsigned Offset, StringRef Statement,
                     const SourceText &File) {
  if (!File.startsLine(Offset))
    return {Offset, 0, Statement.split(" //").first.str() + " "};
  return {Offset, 0,
          (Statement + File.lineEndAt(Offset) + File.indentAt(Offset)).str()};
}

Edits insertBefore(const EditSite &At, StringRef Statement) {
  return withBraces(At, StatementShape::Loose,
                    {statementBefore(At.Statement.Begin, Statement, At.File)});
}

Edits insertAtStartOfBlock(const EditSite &At, StringRef Statement) {
  const SourceText &File = At.File;
  Lexeme First = File.codeFrom(At.Bytes.Begin + 1);
  ArrayRef<Lexeme> Comments = File.tokensIn({At.Bytes.Begin + 1, First.Begin});
  if (!File.directives().in({At.Bytes.Begin, First.Begin}).empty())
    return {};
  // A comment stays above its code. Alone, it is about the toleration.
  const auto *Own = llvm::find_if(Comments, std::mem_fn(&Lexeme::StartsLine));
  if (First.Kind != tok::r_brace)
    return {statementBefore(Own == Comments.end() ? First.Begin : Own->Begin,
                            Statement, File)};
  if (Own == Comments.end() || !First.StartsLine)
    return {};
  return {{File.lineStart(First.Begin), 0,
           (File.indentAt(Own->Begin) + Statement + File.lineEndAt(Own->Begin))
               .str()}};
}

Edits putUnderIf(const EditSite &At, StringRef Condition, StringRef Step) {
  auto [Begin, End] = At.Statement;
  std::string Head = ("if (" + Condition + ")").str();
  std::optional<unsigned> NextLine = lineAfter(At);
  if (!NextLine || !At.File.startsLine(Begin))
    return {{Begin, 0, Head + " { "}, {End, 0, " }"}};
  std::string Indent = At.File.indentAt(Begin).str();
  std::string LineEnd = At.File.lineEndAt(End).str();
  return {{Begin, 0,
           Head + (At.File.bracesStandAlone() ? LineEnd + Indent : " ") + "{" +
               LineEnd + Indent + Step.str()},
          {*NextLine, 0, Indent + "}" + LineEnd}};
}

Edits insertAfter(const EditSite &At, StringRef Statement) {
  if (At.Parent == ParentKind::None)
    return {};
  if (At.Parent != ParentKind::Block)
    return enclose(At, Statement, {});
  auto [Begin, End] = At.Statement;
  std::optional<unsigned> NextLine = lineAfter(At);
  if (!NextLine || !At.File.startsLine(Begin))
    return {{End, 0, " " + Statement.str()}};
  return {
      {*NextLine, 0,
       (At.File.indentAt(Begin) + Statement + At.File.lineEndAt(End)).str()}};
}

} // namespace cutidy
