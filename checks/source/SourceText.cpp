#include "checks/source/SourceText.h"
#include "checks/source/RawTokens.h"
#include "llvm/ADT/STLExtras.h"

using namespace clang;

namespace cutidy {

std::vector<Lexeme> lexRaw(StringRef Text) {
  RawTokens Raw(Text);
  Raw.keepComments();
  std::vector<Lexeme> Tokens;
  while (std::optional<RawToken> Next = Raw.next())
    Tokens.push_back(
        {{Next->Offset, Next->Offset + unsigned(Next->Text.size())},
         Next->Kind,
         Next->StartsLine});
  return Tokens;
}

static bool isDefinedTest(StringRef Condition) {
  return Condition.consume_front("defined(") && Condition.consume_back(")") &&
         !Condition.contains(')');
}

static std::string negation(StringRef Condition) {
  if (Condition.starts_with("!") && isDefinedTest(Condition.drop_front()))
    return Condition.drop_front().str();
  return isDefinedTest(Condition) ? "!" + Condition.str()
                                  : "!(" + Condition.str() + ")";
}

/// Sorts the tokens into code and directives, and follows their nesting.
class SourceText::Scanner {
public:
  explicit Scanner(SourceText &File) : File(File) {}

  void run() {
    std::vector<Lexeme> All = lexRaw(File.Text);
    for (ArrayRef<Lexeme> Rest = All; !Rest.empty();) {
      size_t Count = 1;
      while (Count < Rest.size() && !Rest[Count].StartsLine)
        ++Count;
      ArrayRef<Lexeme> Line = Rest.take_front(Count).drop_while(
          [](const Lexeme &Next) { return Next.isComment(); });
      if (!Line.empty() && Line.front().Kind == tok::hash)
        addDirective(Line);
      else
        for (const Lexeme &Next : Rest.take_front(Count))
          addToken(Next);
      Rest = Rest.drop_front(Count);
    }
  }

private:
  void addToken(const Lexeme &Next) {
    File.Tokens.push_back(Next);
    if (Next.isComment())
      return;
    // The braces of functions often follow another rule than those inside.
    if (Next.Kind == tok::l_brace && Depth > 0 && Last == tok::r_paren &&
        !File.indentAt(Next.Begin).empty())
      ++(Next.StartsLine ? File.LoneBraces : File.AttachedBraces);
    if (Last == tok::r_brace && File.textOf(Next) == "else")
      ++(Next.StartsLine ? File.LoneElses : File.AttachedElses);
    Depth += (Next.Kind == tok::l_brace) - (Next.Kind == tok::r_brace);
    Last = Next.Kind;
    ++CodeCount;
  }

  std::string conditionOf(StringRef Name, ArrayRef<Lexeme> Operands) const {
    std::string Condition;
    bool FollowsDefined = Name.ends_with("def");
    for (const Lexeme &Operand : Operands) {
      if (Operand.isComment())
        continue;
      std::string Word = File.textOf(Operand).str();
      Condition += FollowsDefined && Word != "(" ? "(" + Word + ")" : Word;
      FollowsDefined = Word == "defined";
    }
    if (Name.ends_with("def"))
      return (Name.ends_with("ndef") ? "!defined" : "defined") + Condition;
    return Condition;
  }

  void enter(std::string Condition) {
    File.Branches.push_back({std::move(Condition), Current});
    Current = File.Branches.size() - 1;
  }

  void addDirective(ArrayRef<Lexeme> Line) {
    StringRef Name = Line.size() > 1 ? File.textOf(Line[1]) : "";
    if (Name.starts_with("if")) {
      Open.emplace_back(Current, Depth);
      enter(conditionOf(Name, Line.drop_front(2)));
    } else if (Name.starts_with("el") && !Open.empty()) {
      Branch Before = File.Branches[*Current];
      Current = Before.Outer;
      enter(negation(Before.Condition));
      if (Name != "else")
        enter(conditionOf(Name, Line.drop_front(2)));
      Depth = Open.back().second;
    } else if (Name == "endif" && !Open.empty()) {
      Current = Open.pop_back_val().first;
    }
    bool IsAtFileScope =
        Depth == 0 && (Last == tok::semi || Last == tok::r_brace);
    MacroChanges += Name == "define" || Name == "undef" || Name == "include" ||
                    (Name == "pragma" && Line.size() > 2 &&
                     File.textOf(Line[2]) == "pop_macro");
    File.Directives.push_back({{Line.front().Begin, Line.back().End},
                               Name,
                               MacroChanges,
                               CodeCount,
                               IsAtFileScope,
                               Current});
  }

  SourceText &File;
  tok::TokenKind Last = tok::semi;
  unsigned CodeCount = 0;
  unsigned MacroChanges = 0;
  int Depth = 0;
  std::optional<unsigned> Current;
  /// For each open #if, the branch and the depth of braces before it.
  SmallVector<std::pair<std::optional<unsigned>, int>> Open;
};

SourceText::SourceText(StringRef Text) : Text(Text) {
  LineStarts.push_back(Text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
  for (size_t End = Text.find('\n'); End != StringRef::npos;
       End = Text.find('\n', End + 1))
    LineStarts.push_back(End + 1);
  Scanner(*this).run();
}

template <typename T>
static ArrayRef<T> beginningIn(const std::vector<T> &Sorted, Span Bytes) {
  auto IndexOf = [&](unsigned Offset) -> size_t {
    return llvm::partition_point(
               Sorted, [&](const T &Next) { return Next.Begin < Offset; }) -
           Sorted.begin();
  };
  size_t First = IndexOf(Bytes.Begin);
  return ArrayRef(Sorted).slice(First,
                                std::max(First, IndexOf(Bytes.End)) - First);
}

ArrayRef<Lexeme> SourceText::tokensIn(Span Bytes) const {
  return beginningIn(Tokens, Bytes);
}

ArrayRef<Directive> SourceText::directivesIn(Span Bytes) const {
  return beginningIn(Directives, Bytes);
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

SmallVector<StringRef> SourceText::conditionsAt(unsigned Offset) const {
  SmallVector<StringRef> Conditions;
  ArrayRef<Directive> Before = directivesIn({0, Offset});
  if (!Before.empty())
    for (std::optional<unsigned> Index = Before.back().Branch; Index;
         Index = Branches[*Index].Outer)
      Conditions.push_back(Branches[*Index].Condition);
  return Conditions;
}

bool SourceText::hasIncludeGuard() const {
  ArrayRef<Directive> All =
      ArrayRef(Directives).drop_while([](const Directive &Next) {
        return Next.Name == "pragma";
      });
  return All.size() > 2 && All[0].CodeBefore == 0 && All[0].Branch &&
         StringRef(Branches[*All[0].Branch].Condition)
             .starts_with("!defined(") &&
         All[1].Name == "define" && codeFrom(All.back().End).Kind == tok::eof &&
         llvm::all_of(All.drop_back(), [&](const Directive &Next) {
           std::optional<unsigned> Index = Next.Branch;
           while (Index && Index != All[0].Branch)
             Index = Branches[*Index].Outer;
           return Index.has_value();
         });
}

bool SourceText::isOneBranch(unsigned First, unsigned Second) const {
  auto BranchAt = [&](unsigned Offset) {
    ArrayRef<Directive> Before = directivesIn({0, Offset});
    return Before.empty() ? std::nullopt : Before.back().Branch;
  };
  return BranchAt(First) == BranchAt(Second);
}

unsigned SourceText::macroChangesBefore(unsigned Offset) const {
  ArrayRef<Directive> Before = directivesIn({0, Offset});
  return Before.empty() ? 0 : Before.back().MacroChanges;
}

unsigned SourceText::startOfLine(unsigned Line) const {
  return Line - 1 < LineStarts.size() ? LineStarts[Line - 1] : Text.size();
}

unsigned SourceText::lineStart(unsigned Offset) const {
  auto After = llvm::upper_bound(LineStarts, Offset);
  return After == LineStarts.begin() ? *After : After[-1];
}

unsigned SourceText::nextLine(unsigned Offset) const {
  auto After = llvm::upper_bound(LineStarts, Offset);
  return After == LineStarts.end() ? Text.size() : *After;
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
  StringRef Upto = Text.take_front(nextLine(Offset));
  if (!Upto.ends_with("\n"))
    Upto = Text.take_front(lineStart(Offset));
  return Upto.ends_with("\r\n") ? "\r\n" : "\n";
}

} // namespace cutidy
