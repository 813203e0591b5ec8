#include "checks/analysis/errorchecks/SpellingSource.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Stmt.h"

using namespace clang;
using llvm::is_contained;

namespace cutidy {

/// No real check has more tokens. The limit also bounds every recursion.
constexpr size_t MaxTokens = 2000;

const MacroInfo *SpellingSource::macroAt(const IdentifierInfo &Name,
                                         SourceLocation Loc) const {
  return PP.getMacroDefinitionAtLoc(&Name, Loc).getMacroInfo();
}

/// A small macro expander. Clang's preprocessor could only expand at the end of
/// the unit, where a macro may have another definition or none.
class SpellingSource::Expansion {
public:
  Expansion(SpellingSource &Source, SourceLocation Loc,
            MacroDefinitions &UsedMacros)
      : Source(Source), Loc(Loc), UsedMacros(UsedMacros) {}

  using List = std::vector<StringRef>;
  bool Failed = false;

  List run(TokenSpellings Code) {
    List Output, Pending(Code.rbegin(), Code.rend());
    while (std::optional<StringRef> Spelling = take(Pending)) {
      const MacroInfo *Macro = macroNamed(*Spelling);
      bool IsCalled = nextIsParenthesis(Pending);
      if (*Spelling == "_Pragma" && IsCalled) {
        takeArguments(Pending, 1);
      } else if (!Macro || (Macro->isFunctionLike() && !IsCalled)) {
        Output.push_back(*Spelling);
      } else {
        List Body = substitute(*Macro, Pending);
        if (is_contained(Body, StatusToken))
          UsedMacros.Receivers.insert(Source.PP.getIdentifierInfo(*Spelling));
        Active.push_back(*Spelling);
        Pending.push_back(EndOfMacro);
        Pending.insert(Pending.end(), Body.rbegin(), Body.rend());
      }
    }
    return Output;
  }

private:
  /// Marks the end of a macro's replacement among the pending tokens.
  static constexpr StringRef EndOfMacro = "@end";

  std::optional<StringRef> take(List &Pending) {
    for (; !Pending.empty() && Pending.back() == EndOfMacro; Pending.pop_back())
      Active.pop_back();
    Failed |= ++NumTokensRead > MaxTokens;
    if (Failed || Pending.empty())
      return std::nullopt;
    StringRef Spelling = Pending.back();
    Pending.pop_back();
    return Spelling;
  }

  static bool nextIsParenthesis(const List &Pending) {
    for (StringRef Spelling : llvm::reverse(Pending))
      if (Spelling != EndOfMacro)
        return Spelling == "(";
    return false;
  }

  const MacroInfo *macroNamed(StringRef Spelling) {
    if (!isIdentifier(Spelling) || isRuntimeMacro(Spelling) ||
        is_contained({"assert", "true", "false"}, Spelling) ||
        is_contained(Active, Spelling))
      return nullptr;
    const IdentifierInfo *Name = Source.PP.getIdentifierInfo(Spelling);
    if (!Name->hadMacroDefinition())
      return nullptr;
    const MacroInfo *Macro = UsedMacros.ByName[Name] =
        Source.macroAt(*Name, Loc);
    return Macro && !Macro->isBuiltinMacro() ? Macro : nullptr;
  }

  /// Removes a parenthesized argument list from \p Pending. Commas stop
  /// separating arguments once there are \p MaxArguments of them.
  std::vector<List> takeArguments(List &Pending, size_t MaxArguments) {
    std::vector<List> Arguments(1);
    take(Pending);
    int Depth = 1;
    while (std::optional<StringRef> Spelling = take(Pending)) {
      Depth += (*Spelling == "(") - (*Spelling == ")");
      if (Depth == 0)
        break;
      if (Depth == 1 && *Spelling == "," && Arguments.size() < MaxArguments)
        Arguments.emplace_back();
      else
        Arguments.back().push_back(*Spelling);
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

  StringRef spellingOf(const Token &Tok) {
    if (const IdentifierInfo *Name = Tok.getIdentifierInfo())
      return Name->getName();
    if (const char *Punctuator = tok::getPunctuatorSpelling(Tok.getKind()))
      return Punctuator;
    return Tok.is(tok::numeric_constant)
               ? Source.Saver.save(Source.PP.getSpelling(Tok))
               : "\"\"";
  }

  List substitute(const MacroInfo &Macro, List &Pending) {
    std::vector<List> Arguments = argumentsFor(Macro, Pending);
    ArrayRef<Token> Tokens = Macro.tokens();
    List Body;
    size_t OperandStart = 0;
    for (size_t I = 0; I < Tokens.size(); ++I) {
      if (Tokens[I].isOneOf(tok::hash, tok::hashhash))
        continue;
      bool FollowsPaste = I > 0 && Tokens[I - 1].is(tok::hashhash);
      bool PrecedesPaste =
          I + 1 < Tokens.size() && Tokens[I + 1].is(tok::hashhash);
      int Parameter = Macro.getParameterNum(Tokens[I].getIdentifierInfo());
      List Replacement = {spellingOf(Tokens[I])};
      if (I > 0 && Tokens[I - 1].is(tok::hash))
        Replacement = {"\"\""};
      else if (Parameter >= 0)
        Replacement = FollowsPaste || PrecedesPaste ? Arguments[Parameter]
                                                    : run(Arguments[Parameter]);
      // An empty argument leaves nothing on the left of `##` to paste onto.
      if (FollowsPaste && Body.size() > OperandStart)
        paste(Body, Replacement);
      if (!FollowsPaste)
        OperandStart = Body.size();
      llvm::append_range(Body, Replacement);
    }
    return Body;
  }

  void paste(List &Left, List &Right) {
    // GNU's `, ##__VA_ARGS__` pastes nothing, and drops the comma if there are
    // no arguments.
    if (Left.back() == ",") {
      Left.resize(Left.size() - Right.empty());
    } else if (!Right.empty()) {
      Right.front() = Source.Saver.save(Left.back() + Right.front());
      Left.pop_back();
    }
  }

  SpellingSource &Source;
  SourceLocation Loc;
  MacroDefinitions &UsedMacros;
  /// The macros that are being expanded, which must not expand again.
  List Active;
  size_t NumTokensRead = 0;
};

std::optional<std::vector<StringRef>>
SpellingSource::expand(TokenSpellings Code, SourceLocation Loc,
                       MacroDefinitions &UsedMacros) {
  Expansion Expander(*this, Loc, UsedMacros);
  std::vector<StringRef> Result = Expander.run(Code);
  return Expander.Failed ? std::nullopt : std::optional(std::move(Result));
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
  while (std::optional<RawToken> Tok = Tokens.next()) {
    // `this->fail(...)` is followed like any call by name.
    if (auto &Spellings = Entry->second;
        Tok->Text == "(" && Spellings.size() > 2 &&
        Spellings.end()[-3] == "this" && Spellings.end()[-2] == "->")
      Spellings.erase(Spellings.end() - 3, Spellings.end() - 1);
    Entry->second.push_back(Tok->Text);
  }
  if (Entry->second.size() > MaxTokens)
    Entry->second.clear();
  return Entry->second;
}

} // namespace cutidy
