#include "checks/source/RawTokens.h"
#include "checks/platform/Platform.h"

#include "clang/Basic/CharInfo.h"
#include "clang/Basic/LangOptions.h"
#include "llvm/ADT/STLExtras.h"

using namespace clang;

namespace cutidy {

static const LangOptions &cudaLanguage() {
  static const LangOptions Options = [] {
    LangOptions Result;
    Result.CPlusPlus = Result.CPlusPlus11 = Result.CPlusPlus14 = true;
    Result.LineComment = Result.RawStringLiterals = Result.CUDA = true;
    return Result;
  }();
  return Options;
}

bool isIdentifier(StringRef Token) {
  return !Token.empty() && isAsciiIdentifierStart(Token.front()) &&
         isAsciiIdentifierContinue(Token.back());
}

bool mayPrecedeDeclaredName(const RawToken &Token) {
  return Token.Kind == tok::raw_identifier &&
         !llvm::is_contained({"return", "else", "do"}, Token.Text);
}

StringRef withoutContinuations(StringRef Token) {
  // A stray backslash is a token too, and no token may become empty.
  StringRef Rest = Token.ltrim("\\ \t\r\n");
  return Rest.empty() ? Token.take_back() : Rest;
}

RawTokens::RawTokens(StringRef Text)
    : Text(Text), Lexer(SourceLocation(), cudaLanguage(), Text.begin(),
                        Text.begin(), Text.end()) {}

std::optional<RawToken> RawTokens::next() {
  Token Tok;
  Lexer.LexFromRawLexer(Tok);
  if (Tok.is(tok::eof))
    return std::nullopt;
  unsigned Offset = Lexer.getCurrentBufferOffset() - Tok.getLength();
  StringRef Spelling = Text.substr(Offset, Tok.getLength());
  if (Tok.needsCleaning())
    Spelling = withoutContinuations(Spelling);
  return RawToken{Tok.getKind(), Spelling,
                  static_cast<unsigned>(Spelling.begin() - Text.begin()),
                  Tok.isAtStartOfLine()};
}

std::string joinedTokens(llvm::StringRef Text) {
  std::string Terminated = Text.str(), Joined;
  RawTokens Tokens(Terminated);
  while (std::optional<RawToken> Tok = Tokens.next())
    Joined += Tok->Text;
  return Joined;
}

bool marksLaunch(const RawToken &Token, const RawToken &Previous) {
  if (Token.Kind == clang::tok::lesslessless)
    return Previous.Text != "operator";
  return Token.Kind == clang::tok::l_paren && isLauncherName(Previous.Text);
}

std::vector<llvm::StringRef> wordsIn(llvm::StringRef Text) {
  auto IsInWord = [](char Char) {
    return clang::isAsciiIdentifierContinue(Char);
  };
  std::vector<llvm::StringRef> Words;
  while (!(Text = Text.drop_until(IsInWord)).empty()) {
    Words.push_back(Text.take_while(IsInWord));
    Text = Text.drop_front(Words.back().size());
  }
  llvm::sort(Words);
  return Words;
}

llvm::StringRef unqualified(llvm::StringRef Name) {
  return Name.substr(Name.rfind(':') + 1);
}

} // namespace cutidy
