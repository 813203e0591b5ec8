// A file as its author sees it: with its lines, comments and every #if branch.
//
// Fixes use it to lay out their edits in the file's own style.
#pragma once

#include "checks/source/Directives.h"
#include "checks/source/LineTable.h"
#include "checks/source/Span.h"
#include "clang/Basic/TokenKinds.h"
#include <optional>
#include <vector>

namespace cutidy {

/// A token of code or a comment, with the bytes that it covers in the file.
struct Lexeme : Span {
  clang::tok::TokenKind Kind = clang::tok::eof;
  bool StartsLine = false;

  bool isComment() const { return Kind == clang::tok::comment; }
};

class SourceText {
public:
  /// \p Text must be followed by a null byte, and must outlive this object.
  explicit SourceText(llvm::StringRef Text);

  const llvm::StringRef Text;
  const LineTable Lines;

  const DirectiveTable &directives() const { return Directives; }

  llvm::StringRef textOf(Span Bytes) const {
    return Text.slice(Bytes.Begin, Bytes.End);
  }

  /// Returns the code and comments that begin in \p Bytes, without directives.
  llvm::ArrayRef<Lexeme> tokensIn(Span Bytes) const {
    return beginningIn(Tokens, Bytes);
  }
  /// Returns the first token of code from \p Offset on, or else an eof token.
  Lexeme codeFrom(unsigned Offset) const;
  /// Returns the last token of code that begins before \p Offset.
  Lexeme codeBefore(unsigned Offset) const;

  /// Whether \p Line is between two declarations, outside any namespace or
  /// `extern "C"` block.
  bool isAtFileScope(const Directive &Line) const;
  /// Counts the directives before \p Offset that can change a macro. Two
  /// offsets with the same count see the same macros.
  unsigned macroChangesBefore(unsigned Offset) const;

  /// Returns the start of the line that holds \p Offset, after any byte order
  /// mark.
  unsigned lineStart(unsigned Offset) const;
  /// Returns the start of the next line, or the end of the text.
  unsigned nextLine(unsigned Offset) const {
    return Lines.startOf(Lines.lineAt(Offset) + 1);
  }
  /// Does the same after any comments that begin at the end of this line.
  /// Returns nothing if code follows on the line.
  std::optional<unsigned> nextLineAfterComments(unsigned Offset) const;
  llvm::StringRef indentAt(unsigned Offset) const;
  /// Whether only indentation comes before \p Offset on its line.
  bool startsLine(unsigned Offset) const;
  /// Returns the characters that end the line at \p Offset.
  llvm::StringRef lineEndAt(unsigned Offset) const;

  /// Whether most statements have their opening brace on a line of its own.
  bool bracesStandAlone() const { return LoneBraces > AttachedBraces; }
  /// Whether a `return` under an `if` seldom goes without braces.
  bool bracesBodies() const {
    return LoneBraces + AttachedBraces > 4 * BareExits;
  }
  /// Whether `else` mostly begins a line instead of following the brace.
  bool elseStandsAlone() const { return LoneElses > AttachedElses; }

private:
  class Scanner;

  std::vector<Lexeme> Tokens;
  DirectiveTable Directives;
  /// The sorted offsets of the directives at file scope, and of those that can
  /// change a macro.
  std::vector<unsigned> AtFileScope, MacroChanges;
  unsigned LoneBraces = 0, AttachedBraces = 0, BareExits = 0;
  unsigned LoneElses = 0, AttachedElses = 0;
};

} // namespace cutidy
