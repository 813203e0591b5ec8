// Lexes a text as it is written, with Clang's raw lexer. No macro is expanded,
// every #if branch is read, and comments are skipped unless they are asked for.
#pragma once

#include "clang/Basic/TokenKinds.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace cutidy {

struct RawToken {
  /// Keywords too are raw identifiers.
  clang::tok::TokenKind Kind = clang::tok::unknown;
  llvm::StringRef Text;
  unsigned Offset = 0;
  bool StartsLine = false;

  unsigned end() const { return Offset + Text.size(); }
  bool isComment() const { return Kind == clang::tok::comment; }
};

/// Whether the text of a token is a name or a keyword.
bool isIdentifier(llvm::StringRef Token);

/// Clang begins a token with the line continuations that come right before it.
llvm::StringRef withoutContinuations(llvm::StringRef Token);

/// Whether `Token name(` declares a function, and so is no call.
bool mayPrecedeDeclaredName(const RawToken &Token);

/// Returns \p Text without its spaces and comments.
std::string joinedTokens(llvm::StringRef Text);

/// Returns the identifiers and numbers of \p Text, sorted. It does not lex, so
/// those in comments and strings count.
std::vector<llvm::StringRef> wordsIn(llvm::StringRef Text);

/// Returns the part of \p Name after the last `::`.
llvm::StringRef unqualified(llvm::StringRef Name);

class RawTokens {
public:
  /// \p Text must be followed by a null byte. It is lexed as CUDA.
  explicit RawTokens(llvm::StringRef Text);

  void keepComments() { Lexer.SetCommentRetentionState(true); }

  /// Returns nothing at the end of the text.
  std::optional<RawToken> next();

private:
  llvm::StringRef Text;
  clang::Lexer Lexer;
};

/// Whether \p Token is the `<<<` of a launch, or the `(` after a name that
/// stands for one.
bool marksLaunch(const RawToken &Token, const RawToken &Previous);

} // namespace cutidy
