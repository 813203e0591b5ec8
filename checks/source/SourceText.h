// A file as its author sees it: lines, comments and every #if branch.
#pragma once

#include "clang/Basic/TokenKinds.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace cutidy {

/// Bytes of a file, without the one at End.
struct Span {
  unsigned Begin = 0;
  unsigned End = 0;
};

struct Lexeme : Span {
  clang::tok::TokenKind Kind = clang::tok::eof;
  bool StartsLine = false;

  bool isComment() const { return Kind == clang::tok::comment; }
};

/// Its span takes in trailing comments, but not the line end.
struct Directive : Span {
  llvm::StringRef Name;
  /// How many directives up to this one can change a macro.
  unsigned MacroChanges = 0;
  /// How many tokens of code come before it.
  unsigned CodeBefore = 0;
  /// Between two declarations, and in no namespace or `extern "C"` block.
  bool IsAtFileScope = false;
  /// The innermost condition on the lines after it; private to SourceText.
  std::optional<unsigned> Branch;
};

class SourceText {
public:
  /// \p Text must be followed by a null byte, and outlive this object.
  explicit SourceText(llvm::StringRef Text);

  const llvm::StringRef Text;

  llvm::StringRef textOf(Span Bytes) const {
    return Text.slice(Bytes.Begin, Bytes.End);
  }

  /// Code and comments that begin in \p Bytes, without directives.
  llvm::ArrayRef<Lexeme> tokensIn(Span Bytes) const;
  /// The first token of code from \p Offset on; an eof if there is none.
  Lexeme codeFrom(unsigned Offset) const;
  /// The last token of code that begins before \p Offset.
  Lexeme codeBefore(unsigned Offset) const;

  llvm::ArrayRef<Directive> directivesIn(Span Bytes) const;
  /// What has to hold for \p Offset to be compiled, without spaces and in one
  /// spelling: "defined(A)", "!defined(B)", "!(N>2)".
  llvm::SmallVector<llvm::StringRef> conditionsAt(unsigned Offset) const;

  /// Whether it begins with `#ifndef` and `#define`, and ends with that
  /// `#endif`.
  bool hasIncludeGuard() const;
  /// Whether one #if branch holds both offsets.
  bool isOneBranch(unsigned First, unsigned Second) const;
  /// Offsets with the same number see the same macros.
  unsigned macroChangesBefore(unsigned Offset) const;

  /// \p Line counts from 1.
  unsigned startOfLine(unsigned Line) const;
  unsigned lineStart(unsigned Offset) const;
  /// Where the next line starts; the end of the text on the last line.
  unsigned nextLine(unsigned Offset) const;
  /// The same, after any comments that begin at the end of this line. Nothing
  /// if code follows on the line.
  std::optional<unsigned> nextLineAfterComments(unsigned Offset) const;
  llvm::StringRef indentAt(unsigned Offset) const;
  bool startsLine(unsigned Offset) const;
  /// "\n" or "\r\n", as the line at \p Offset has it.
  llvm::StringRef lineEndAt(unsigned Offset) const;

  /// Whether most statements have their opening brace on a line of its own.
  bool bracesStandAlone() const { return LoneBraces > AttachedBraces; }
  /// Whether `else` mostly begins a line instead of following the brace.
  bool elseStandsAlone() const { return LoneElses > AttachedElses; }

private:
  struct Branch {
    std::string Condition;
    std::optional<unsigned> Outer;
  };
  class Scanner;

  std::vector<Lexeme> Tokens;
  std::vector<Directive> Directives;
  std::vector<Branch> Branches;
  std::vector<unsigned> LineStarts;
  unsigned LoneBraces = 0, AttachedBraces = 0;
  unsigned LoneElses = 0, AttachedElses = 0;
};

/// The tokens of \p Text, which must be followed by a null byte.
std::vector<Lexeme> lexRaw(llvm::StringRef Text);

} // namespace cutidy
