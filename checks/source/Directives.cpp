#include "checks/source/Directives.h"
#include "llvm/ADT/StringSwitch.h"

namespace cutidy {

using llvm::ArrayRef;
using llvm::StringRef;

static Directive::KindType directiveKindOf(StringRef Name) {
  return llvm::StringSwitch<Directive::KindType>(Name)
      .Cases({"include", "include_next", "import"}, Directive::Include)
      .Case("define", Directive::Define)
      .Case("undef", Directive::Undefine)
      .Cases({"if", "ifdef", "ifndef"}, Directive::If)
      .Cases({"else", "elif", "elifdef", "elifndef"}, Directive::Else)
      .Case("endif", Directive::EndIf)
      .Default(Directive::Other);
}

/// Returns the header that \p Rest begins with, or "". It is cut from the text,
/// as the lexer would take the `//` in <a//b.h> for a comment.
static StringRef headerNameAt(StringRef Rest) {
  if (!Rest.starts_with("<") && !Rest.starts_with("\""))
    return "";
  size_t End = Rest.find_first_of(Rest.front() == '<' ? ">\n" : "\"\n", 1);
  return End != StringRef::npos && Rest[End] != '\n' ? Rest.take_front(End + 1)
                                                     : "";
}

/// \p Line begins with the `#`.
static Directive readDirective(ArrayRef<RawToken> Line, StringRef Text) {
  Directive Result{{Line.front().Offset, Line.back().end()}};
  unsigned BodyTokens = 0;
  for (const RawToken &Token : Line.drop_front()) {
    if (Token.isComment())
      continue;
    if (Result.Name.empty()) {
      Result.Name = Token.Text;
      Result.Kind = directiveKindOf(Result.Name);
    } else if (Result.Kind == Directive::Include) {
      if (StringRef Header = headerNameAt(Text.substr(Token.Offset));
          !Header.empty())
        Result.Operands = {Header};
      break;
    } else if (Result.Kind == Directive::Define && !Result.Operands.empty()) {
      Result.Value = BodyTokens++ ? "" : Token.Text;
    } else {
      Result.Operands.push_back(Token.Text);
    }
  }
  return Result;
}

DirectiveTable::DirectiveTable(StringRef Text, LineVisitor Visit) {
  RawTokens Tokens(Text);
  Tokens.keepComments();
  unsigned CodeTokens = 0;
  std::vector<RawToken> Line;
  for (std::optional<RawToken> Next = Tokens.next(); Next;) {
    Line.clear();
    do
      Line.push_back(*Next);
    while ((Next = Tokens.next()) && !Next->StartsLine);

    ArrayRef<RawToken> Rest =
        ArrayRef(Line).drop_while(std::mem_fn(&RawToken::isComment));
    bool IsDirective = !Rest.empty() && Rest.front().Kind == clang::tok::hash;
    if (IsDirective) {
      add(readDirective(Rest, Text));
      Directives.back().CodeBefore = CodeTokens;
    } else {
      CodeTokens +=
          Rest.size() - llvm::count_if(Rest, std::mem_fn(&RawToken::isComment));
    }
    if (Visit)
      Visit(Line, IsDirective ? &Directives.back() : nullptr);
  }
  IncludeGuard = findIncludeGuard(CodeTokens);
}

void DirectiveTable::add(Directive Line) {
  std::optional<unsigned> Open =
      Directives.empty() ? std::nullopt : Directives.back().Branch;
  Line.Branch = Open;
  if (Line.Kind == Directive::If) {
    Line.Outer = Open;
    Line.Branch = Directives.size();
  } else if (Open && Line.Kind == Directive::Else) {
    Line.Previous = Open;
    Line.Outer = Directives[*Open].Outer;
    Line.Branch = Directives.size();
  } else if (Open && Line.Kind == Directive::EndIf) {
    Line.Branch = Directives[*Open].Outer;
  }
  Directives.push_back(std::move(Line));
}

/// A guard is an #ifndef and a #define at the top, whose #endif ends the file.
std::optional<unsigned>
DirectiveTable::findIncludeGuard(unsigned CodeTokens) const {
  auto IsPragma = [](const Directive &Line) { return Line.Name == "pragma"; };
  ArrayRef<Directive> Rest = all().drop_while(IsPragma);
  if (Rest.size() < 3 || Rest[0].Kind != Directive::If ||
      Rest[0].CodeBefore > 0 || Rest[1].Kind != Directive::Define ||
      Rest.back().CodeBefore < CodeTokens)
    return std::nullopt;
  auto Test = Rest[0].condition().asDefinedTest();
  bool SpansFile = llvm::all_of(Rest.drop_back(), [&](const Directive &Line) {
    return Line.Branch && Line.Previous != Rest[0].Branch;
  });
  return Test && Test->IsNegated && Test->Macro == Rest[1].firstOperand() &&
                 SpansFile
             ? Rest[0].Branch
             : std::nullopt;
}

std::optional<unsigned> DirectiveTable::branchAt(unsigned Offset) const {
  ArrayRef<Directive> Before = in({0, Offset});
  return Before.empty() ? std::nullopt : Before.back().Branch;
}

llvm::SmallVector<IfCondition, 2>
DirectiveTable::conditionsAt(unsigned Offset) const {
  llvm::SmallVector<IfCondition, 2> Conditions;
  for (auto Branch = branchAt(Offset); Branch;
       Branch = Directives[*Branch].Outer) {
    const Directive &Opening = Directives[*Branch];
    if (Opening.Name != "else")
      Conditions.push_back(Opening.condition());
    for (auto Earlier = Opening.Previous; Earlier;
         Earlier = Directives[*Earlier].Previous)
      Conditions.push_back(Directives[*Earlier].condition().negated());
  }
  return Conditions;
}

bool DirectiveTable::isConditional(unsigned Offset) const {
  std::optional<unsigned> Branch = branchAt(Offset);
  return Branch && Branch != IncludeGuard;
}

bool DirectiveTable::isReadOnce() const {
  return IncludeGuard || llvm::any_of(Directives, [&](const Directive &Line) {
           return Line.isPragmaOnce() && !isConditional(Line.Begin);
         });
}

} // namespace cutidy
