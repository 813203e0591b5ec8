#include "checks/analysis/errorchecks/TokenSpellings.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Stmt.h"

using namespace clang;
using llvm::is_contained;

namespace cutidy {

/// No check is longer, and the limit bounds the depth of every recursion.
constexpr size_t MaxTokens = 2000;

bool isRuntimeMacro(StringRef Word) {
  return is_contained({"CUTIDY_CHECK", "CUTIDY_REPORT", "CUTIDY_CHECK_LAUNCH",
                       "CUTIDY_REPORT_LAUNCH"},
                      Word);
}

static bool opens(StringRef Word) {
  return Word == "(" || Word == "{" || Word == "[";
}

static bool closes(StringRef Word) {
  return Word == ")" || Word == "}" || Word == "]";
}

/// The size of `name<...>`, or 1 if the `<` is a comparison.
static size_t templateSize(TokenSpellings Code) {
  int Depth = 0;
  for (size_t I = 1; I < Code.size();
       I += opens(Code[I]) ? groupSize(Code.drop_front(I)) : 1) {
    if (closes(Code[I]) || is_contained({";", "&&", "||", "?", "{"}, Code[I]))
      break;
    if (Code[I] == "<")
      ++Depth;
    else if (is_contained({">", ">>", ">>>"}, Code[I]))
      Depth -= Code[I].size();
    if (Depth <= 0)
      return I + 1;
  }
  return 1;
}

size_t groupSize(TokenSpellings Code) {
  if (Code.size() > 1 && isIdentifier(Code[0]) && Code[1] == "<")
    return templateSize(Code);
  int Depth = 0;
  for (size_t I = 0; I < Code.size(); ++I) {
    Depth += opens(Code[I]) - closes(Code[I]);
    if (Depth <= 0)
      return I + 1;
  }
  return Code.size();
}

TokenSpellings takeGroup(TokenSpellings &Code) {
  size_t Size = groupSize(Code);
  TokenSpellings Inside = Size < 2 ? TokenSpellings() : Code.slice(1, Size - 2);
  Code = Code.drop_front(Size);
  return Inside;
}

size_t findOutsideGroups(TokenSpellings Code, TokenSpellings Wanted) {
  size_t I = 0;
  while (I < Code.size() && !is_contained(Wanted, Code[I]))
    I += groupSize(Code.drop_front(I));
  return I;
}

static void dropThrough(TokenSpellings &Code, StringRef Last) {
  Code =
      Code.drop_front(std::min(findOutsideGroups(Code, Last) + 1, Code.size()));
}

static void dropGroup(TokenSpellings &Code) {
  Code = Code.drop_front(groupSize(Code));
}

static void dropStatement(TokenSpellings &Code) {
  auto Consume = [&](StringRef Word) {
    bool Matches = !Code.empty() && Code.front() == Word;
    Code = Code.drop_front(Matches);
    return Matches;
  };
  if (Code.empty() || Code.front() == "{") {
    dropGroup(Code);
  } else if (Consume("if")) {
    Consume("constexpr");
    dropGroup(Code);
    dropStatement(Code);
    if (Consume("else"))
      dropStatement(Code);
  } else if (Consume("for") || Consume("while") || Consume("switch")) {
    dropGroup(Code);
    dropStatement(Code);
  } else if (Consume("do")) {
    dropStatement(Code);
    dropThrough(Code, ";");
  } else if (Consume("try")) {
    dropGroup(Code);
    while (Consume("catch")) {
      dropGroup(Code);
      dropGroup(Code);
    }
  } else if (Consume("case") || (Code.size() > 1 && Code[1] == ":")) {
    dropThrough(Code, ":");
  } else {
    dropThrough(Code, ";");
  }
}

TokenSpellings takeStatement(TokenSpellings &Code) {
  TokenSpellings All = Code;
  dropStatement(Code);
  return All.drop_back(Code.size());
}

SmallVector<TokenSpellings, 4> splitAtCommas(TokenSpellings Code) {
  SmallVector<TokenSpellings, 4> Parts;
  while (!Code.empty()) {
    Parts.push_back(Code.take_front(findOutsideGroups(Code, {","})));
    dropThrough(Code, ",");
  }
  return Parts;
}

const MacroInfo *SpellingSource::macroAt(const IdentifierInfo &Name,
                                         SourceLocation Loc) const {
  return PP.getMacroDefinitionAtLoc(&Name, Loc).getMacroInfo();
}

/// The preprocessor can only expand at the end of the unit, where a macro may
/// have another definition or none.
class SpellingSource::Expansion {
public:
  Expansion(SpellingSource &Source, SourceLocation Loc, MacrosSeen &Seen)
      : Source(Source), Loc(Loc), Seen(Seen) {}

  using List = std::vector<StringRef>;
  bool Failed = false;

  List run(TokenSpellings Code) {
    List Done, Pending(Code.rbegin(), Code.rend());
    while (std::optional<StringRef> Word = take(Pending)) {
      const MacroInfo *Macro = macroNamed(*Word);
      bool IsCalled = nextIsParenthesis(Pending);
      if (*Word == "_Pragma" && IsCalled) {
        takeArguments(Pending, 1);
      } else if (!Macro || (Macro->isFunctionLike() && !IsCalled)) {
        Done.push_back(*Word);
      } else {
        List Body = substitute(*Macro, Pending);
        Active.push_back(*Word);
        Pending.push_back(EndOfMacro);
        Pending.insert(Pending.end(), Body.rbegin(), Body.rend());
      }
    }
    return Done;
  }

private:
  static constexpr StringRef EndOfMacro = "@end";

  std::optional<StringRef> take(List &Pending) {
    for (; !Pending.empty() && Pending.back() == EndOfMacro; Pending.pop_back())
      Active.pop_back();
    Failed |= ++Taken > MaxTokens;
    if (Failed || Pending.empty())
      return std::nullopt;
    StringRef Word = Pending.back();
    Pending.pop_back();
    return Word;
  }

  static bool nextIsParenthesis(const List &Pending) {
    for (StringRef Word : llvm::reverse(Pending))
      if (Word != EndOfMacro)
        return Word == "(";
    return false;
  }

  const MacroInfo *macroNamed(StringRef Word) {
    if (!isIdentifier(Word) || isRuntimeMacro(Word) ||
        is_contained({"assert", "true", "false"}, Word) ||
        is_contained(Active, Word))
      return nullptr;
    const IdentifierInfo *Name = Source.PP.getIdentifierInfo(Word);
    if (!Name->hadMacroDefinition())
      return nullptr;
    const MacroInfo *Macro = Seen[Name] = Source.macroAt(*Name, Loc);
    return Macro && !Macro->isBuiltinMacro() ? Macro : nullptr;
  }

  /// Commas split no further once there are \p Most arguments.
  std::vector<List> takeArguments(List &Pending, size_t Most) {
    std::vector<List> Arguments(1);
    take(Pending);
    int Depth = 1;
    while (std::optional<StringRef> Word = take(Pending)) {
      Depth += (*Word == "(") - (*Word == ")");
      if (Depth == 0)
        break;
      if (Depth == 1 && *Word == "," && Arguments.size() < Most)
        Arguments.emplace_back();
      else
        Arguments.back().push_back(*Word);
    }
    return Arguments;
  }

  std::vector<List> argumentsFor(const MacroInfo &Macro, List &Pending) {
    if (!Macro.isFunctionLike())
      return {};
    size_t Count = Macro.getNumParams();
    std::vector<List> Arguments =
        takeArguments(Pending, Macro.isVariadic() ? Count : MaxTokens);
    Failed |= Count == 0 ? !Arguments.front().empty()
                         : Arguments.size() > Count ||
                               Arguments.size() + Macro.isVariadic() < Count;
    Arguments.resize(Count);
    return Arguments;
  }

  StringRef wordOf(const Token &Next) {
    if (const IdentifierInfo *Name = Next.getIdentifierInfo())
      return Name->getName();
    if (const char *Punctuator = tok::getPunctuatorSpelling(Next.getKind()))
      return Punctuator;
    return Next.is(tok::numeric_constant)
               ? Source.Saver.save(Source.PP.getSpelling(Next))
               : "\"\"";
  }

  List substitute(const MacroInfo &Macro, List &Pending) {
    std::vector<List> Arguments = argumentsFor(Macro, Pending);
    ArrayRef<Token> Tokens = Macro.tokens();
    List Body;
    for (size_t I = 0; I < Tokens.size(); ++I) {
      if (Tokens[I].isOneOf(tok::hash, tok::hashhash))
        continue;
      bool Pastes = I > 0 && Tokens[I - 1].is(tok::hashhash);
      bool IsPasted = I + 1 < Tokens.size() && Tokens[I + 1].is(tok::hashhash);
      int Parameter = Macro.getParameterNum(Tokens[I].getIdentifierInfo());
      List Next = {wordOf(Tokens[I])};
      if (I > 0 && Tokens[I - 1].is(tok::hash))
        Next = {"\"\""};
      else if (Parameter >= 0)
        Next = Pastes || IsPasted ? Arguments[Parameter]
                                  : run(Arguments[Parameter]);
      if (Pastes)
        paste(Body, Next);
      llvm::append_range(Body, Next);
    }
    return Body;
  }

  void paste(List &Left, List &Right) {
    if (Left.empty())
      return;
    // GNU's `, ##__VA_ARGS__` only drops the comma before nothing.
    if (Left.back() == ",") {
      Left.resize(Left.size() - Right.empty());
    } else if (!Right.empty()) {
      Right.front() = Source.Saver.save(Left.back() + Right.front());
      Left.pop_back();
    }
  }

  SpellingSource &Source;
  SourceLocation Loc;
  MacrosSeen &Seen;
  List Active;
  size_t Taken = 0;
};

std::optional<std::vector<StringRef>>
SpellingSource::expand(TokenSpellings Code, SourceLocation Loc,
                       MacrosSeen &Seen) {
  Expansion Work(*this, Loc, Seen);
  std::vector<StringRef> Result = Work.run(Code);
  return Work.Failed ? std::nullopt : std::optional(std::move(Result));
}

TokenSpellings SpellingSource::bodyOf(const FunctionDecl &Definition) {
  auto [Entry, IsNew] = Bodies.try_emplace(&Definition);
  if (!IsNew)
    return Entry->second;
  std::string Printed;
  llvm::raw_string_ostream Stream(Printed);
  Definition.getBody()->printPretty(
      Stream, nullptr, Definition.getASTContext().getPrintingPolicy());
  RawTokens Tokens(Saver.save(Printed));
  while (std::optional<RawToken> Next = Tokens.next())
    Entry->second.push_back(Next->Text);
  if (Entry->second.size() > MaxTokens)
    Entry->second.clear();
  return Entry->second;
}

} // namespace cutidy
