// Every unit that includes a header spells the functions that it declares, so
// the two plainest forms are told apart: `int f(...);` and `f(...);`. Whatever
// else a name stands in may both use and define it.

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

bool mayBeTypeName(StringRef Word) {
  static constexpr StringRef BeginExpressions[] = {
      "return",   "else",     "do",        "throw", "new", "delete", "case",
      "co_await", "co_yield", "co_return", "and",   "or",  "not",    "xor"};
  // A name in capitals may be a macro that stands for anything.
  return llvm::any_of(Word, llvm::isLower) &&
         !llvm::is_contained(BeginExpressions, Word);
}

class IdentifierUseReader {
public:
  void read(const RawToken &Token) {
    if (Closed)
      classify(*std::exchange(Closed, std::nullopt), Token);
    if (Token.StartsLine)
      InDirective = Token.Kind == tok::hash;
    if (Token.Kind == tok::l_paren) {
      Open.push_back(std::exchange(Latest, {}));
    } else if (!Latest.Name.empty()) {
      note(std::exchange(Latest, {}).Name, true, true);
    }

    if (Token.Kind == tok::raw_identifier)
      Latest = {Token.Text, FollowsType && !HasExpression && !InDirective};
    // A number can be pasted into a name.
    if (Token.Kind == tok::numeric_constant)
      note(Token.Text, false, false);
    if (Token.Kind == tok::r_paren && !Open.empty())
      Closed = Open.pop_back_val();
    Braces += (Token.Kind == tok::l_brace) - (Token.Kind == tok::r_brace);

    if (Token.Kind != tok::star && Token.Kind != tok::amp)
      FollowsType = Token.Kind == tok::raw_identifier && !InDirective &&
                    mayBeTypeName(Token.Text);
    if (InDirective ||
        llvm::is_contained({tok::semi, tok::l_brace, tok::r_brace}, Token.Kind))
      HasExpression = !Open.empty();
    else if (!llvm::is_contained({tok::raw_identifier, tok::star, tok::amp,
                                  tok::coloncolon, tok::string_literal},
                                 Token.Kind))
      HasExpression = true;
  }

  std::vector<IdentifierUse> finish() {
    read({});
    for (const Callee &Unclosed : Open)
      note(Unclosed.Name, true, true);
    std::vector<IdentifierUse> All;
    for (auto [Name, Found] : Names) {
      Found.Name = llvm::xxh3_64bits(Name);
      All.push_back(Found);
    }
    return All;
  }

private:
  /// A name before parentheses.
  struct Callee {
    StringRef Name;
    /// Nothing but a type is before it in its statement.
    bool FollowsOnlyType = false;
  };

  void classify(const Callee &Named, const RawToken &Next) {
    bool EndsExpression = llvm::is_contained(
        {tok::semi, tok::comma, tok::r_paren, tok::r_square, tok::question,
         tok::plus, tok::minus, tok::star, tok::slash, tok::equalequal,
         tok::exclaimequal, tok::period},
        Next.Kind);
    // A macro's argument outside of all bodies may be a function's head.
    bool MayBeHead = !Open.empty() && Braces <= 0;
    note(Named.Name, !(Named.FollowsOnlyType && Next.Kind == tok::semi),
         !EndsExpression || MayBeHead);
  }

  void note(StringRef Name, bool MayUse, bool MayDefine) {
    IdentifierUse &Known = Names[Name];
    Known.MayUse |= MayUse;
    Known.MayDefine |= MayDefine;
  }

  llvm::MapVector<StringRef, IdentifierUse> Names;
  Callee Latest;
  llvm::SmallVector<Callee> Open;
  std::optional<Callee> Closed;
  int Braces = 0;
  bool InDirective = false;
  bool FollowsType = false;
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
