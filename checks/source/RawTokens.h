// The tokens of a text as it is written: no macros, no comments, all branches.
#pragma once

#include "clang/Basic/TokenKinds.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

namespace cutidy {

struct RawToken {
  /// Keywords too are raw identifiers.
  clang::tok::TokenKind Kind = clang::tok::unknown;
  llvm::StringRef Text;
  unsigned Offset = 0;
  bool StartsLine = false;
};

class RawTokens {
public:
  /// \p Text is followed by a null character. It is read as CUDA.
  explicit RawTokens(llvm::StringRef Text);

  void keepComments() { Lexer.SetCommentRetentionState(true); }

  std::optional<RawToken> next();

private:
  llvm::StringRef Text;
  clang::Lexer Lexer;
};

} // namespace cutidy
