// Every unit that includes a header spells the functions that it declares, so
// mere occurrence says little. Two simple forms are therefore recognized:
// `int f(...)` before a body or `;` does not use f, and `f(...);` only uses it,
// as does an `f` in a function's body that begins no method. A macro that ends
// with `f(...)` defines f only where the macro itself looks like a definition.
// Outside a body, `int (*f)` declares a pointer, and is neither.
// Any other occurrence counts as both a possible use and a possible definition.

#include "tool/scan/IdentifierUses.h"
#include "checks/source/RawTokens.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using llvm::StringRef;
namespace tok = clang::tok;

namespace cutidy {
namespace {

bool mayBeTypeName(StringRef Identifier) {
  static constexpr StringRef ExpressionKeywords[] = {
      "return",   "else",     "do",        "throw", "new", "delete", "case",
      "co_await", "co_yield", "co_return", "and",   "or",  "not",    "xor"};
  // A name in capitals may be a macro that stands for anything.
  return llvm::any_of(Identifier, llvm::isLower) &&
         !llvm::is_contained(ExpressionKeywords, Identifier);
}

bool isMethodQualifier(StringRef Word) {
  return llvm::is_contained<StringRef>(
      {"const", "noexcept", "override", "final"}, Word);
}

class IdentifierUseReader {
public:
  void read(const RawToken &Token) {
    bool FollowsParentheses = ClosedCall || IsAfterQualifier;
    IsAfterQualifier = FollowsParentheses && isMethodQualifier(Token.Text);
    if (ClosedCall)
      classify(*std::exchange(ClosedCall, std::nullopt), Token);
    bool WasInDirective = InDirective;
    bool EndsAccessSpecifier =
        Token.Kind == tok::colon &&
        llvm::is_contained<StringRef>({"public", "protected", "private"},
                                      LastIdentifier.Name);
    if (Token.StartsLine) {
      InDirective = Token.Kind == tok::hash;
      Macro = {};
    }
    // The name that a #define gives is neither a use nor a definition.
    if (InDirective && LastIdentifier.Name == "define" && Macro.empty()) {
      Macro = Token.Text;
      LastIdentifier = {};
      return;
    }
    // C lets a function share its name with a type.
    bool IsTag =
        std::exchange(FollowsTagKeyword,
                      llvm::is_contained<StringRef>({"enum", "struct", "union"},
                                                    LastIdentifier.Name));
    bool IsDeclaredPointer = readDeclarator(Token);
    if (Token.Kind == tok::l_paren) {
      OpenCalls.push_back(std::exchange(LastIdentifier, {}));
    } else if (IsDeclaredPointer) {
      recordUse(std::exchange(LastIdentifier, {}).Name, false, false);
    } else if (!LastIdentifier.Name.empty()) {
      bool IsOutside = !BodyDepth || WasInDirective;
      recordUse(std::exchange(LastIdentifier, {}).Name, true,
                IsOutside && !IsTag, IsOutside);
    }

    if (Token.Kind == tok::raw_identifier)
      LastIdentifier = {Token.Text,
                        FollowsType && !HasExpression && !InDirective};
    // A number can be pasted into a name.
    if (Token.Kind == tok::numeric_constant)
      recordUse(Token.Text, false, false);
    if (Token.Kind == tok::r_paren && !OpenCalls.empty())
      ClosedCall = OpenCalls.pop_back_val();
    if (Token.Kind == tok::l_brace && FollowsParentheses && !BodyDepth &&
        !InDirective && !WasInDirective)
      BodyDepth = BraceDepth;
    BraceDepth += (Token.Kind == tok::l_brace) - (Token.Kind == tok::r_brace);
    if (Token.Kind == tok::r_brace && BodyDepth == BraceDepth)
      BodyDepth.reset();

    if (Token.Kind != tok::star && Token.Kind != tok::amp)
      FollowsType = Token.Kind == tok::raw_identifier && !InDirective &&
                    mayBeTypeName(Token.Text);
    if (InDirective || EndsAccessSpecifier ||
        llvm::is_contained({tok::semi, tok::l_brace, tok::r_brace}, Token.Kind))
      HasExpression = !OpenCalls.empty();
    else if (!llvm::is_contained({tok::raw_identifier, tok::star, tok::amp,
                                  tok::coloncolon, tok::string_literal},
                                 Token.Kind))
      HasExpression = true;
  }

  std::vector<IdentifierUse> finish() {
    read({});
    for (const Callee &Unclosed : OpenCalls)
      recordUse(Unclosed.Name, true, true);
    std::vector<IdentifierUse> All = std::move(MacroEndings);
    for (auto [Name, Use] : Names) {
      Use.Name = llvm::xxh3_64bits(Name);
      // If the branches of an #if upset the braces, a body's end is not known.
      Use.MayDefine |= BraceDepth != 0 && Use.MayUse;
      Use.MayDeclare |= Use.MayDefine;
      All.push_back(Use);
    }
    return All;
  }

private:
  /// An identifier that is followed by parentheses.
  struct Callee {
    StringRef Name;
    /// Whether only a type precedes it in its statement.
    bool FollowsOnlyType = false;
  };

  /// Returns whether \p Token ends the `(*f)` of a declaration.
  bool readDeclarator(const RawToken &Token) {
    static constexpr tok::TokenKind Kinds[] = {
        tok::l_paren, tok::star, tok::raw_identifier, tok::r_paren};
    bool Fits = Token.Kind == Kinds[DeclaratorTokens] &&
                (DeclaratorTokens ||
                 (FollowsType && !HasExpression && !BodyDepth && !InDirective));
    DeclaratorTokens = Fits ? (DeclaratorTokens + 1) % std::size(Kinds) : 0;
    return Fits && !DeclaratorTokens;
  }

  void classify(const Callee &Call, const RawToken &Next) {
    if (Next.StartsLine && !Macro.empty()) {
      MacroEndings.push_back({.Name = llvm::xxh3_64bits(Call.Name),
                              .EndsMacro = llvm::xxh3_64bits(Macro)});
      return recordUse(Call.Name, true, false);
    }
    bool EndsExpression = llvm::is_contained(
        {tok::semi, tok::comma, tok::r_paren, tok::r_square, tok::question,
         tok::plus, tok::minus, tok::star, tok::slash, tok::equalequal,
         tok::exclaimequal, tok::period},
        Next.Kind);
    // Outside all braces, a macro's argument may be the signature of a function
    // that the macro defines.
    bool MayBeSignature = !OpenCalls.empty() && BraceDepth <= 0;
    bool EndsDeclarator =
        llvm::is_contained({tok::semi, tok::l_brace, tok::equal}, Next.Kind) ||
        isMethodQualifier(Next.Text);
    if (BodyDepth && !InDirective)
      EndsExpression |= !EndsDeclarator && Next.Kind != tok::raw_identifier &&
                        Next.Kind != tok::arrow && Next.Kind != tok::hash;
    recordUse(Call.Name, !(Call.FollowsOnlyType && EndsDeclarator),
              !EndsExpression || MayBeSignature);
  }

  void recordUse(StringRef Name, bool MayUse, bool MayDefine,
                 bool MayDeclare = true) {
    IdentifierUse &Use = Names[Name];
    Use.MayUse |= MayUse;
    Use.MayDefine |= MayDefine;
    Use.MayDeclare |= MayDeclare;
  }

  llvm::MapVector<StringRef, IdentifierUse> Names;
  std::vector<IdentifierUse> MacroEndings;
  /// In a #define, the macro's name.
  StringRef Macro;
  /// The previous token, if that was an identifier.
  Callee LastIdentifier;
  /// For each open parenthesis, the identifier before it, if any.
  llvm::SmallVector<Callee> OpenCalls;
  /// Set after a `)`, since the next token decides how it is classified.
  std::optional<Callee> ClosedCall;
  /// How many tokens of `(*f)` have been read.
  unsigned DeclaratorTokens = 0;
  int BraceDepth = 0;
  /// In a function's body, the BraceDepth outside it.
  std::optional<int> BodyDepth;
  /// Whether only qualifiers such as `const` have followed the last `)`.
  bool IsAfterQualifier = false;
  bool InDirective = false;
  bool FollowsType = false;
  bool FollowsTagKeyword = false;
  bool HasExpression = false;
};

} // namespace

std::vector<IdentifierUse> identifierUsesIn(StringRef Text) {
  IdentifierUseReader Reader;
  RawTokens Tokens(Text);
  while (std::optional<RawToken> Token = Tokens.next())
    Reader.read(*Token);
  return Reader.finish();
}

} // namespace cutidy
