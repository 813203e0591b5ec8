#pragma once

#include "clang/Basic/IdentifierTable.h"
#include "clang/Basic/SourceLocation.h"
#include <string>
#include <vector>

namespace cutidy {

struct ParseError {
  clang::SourceLocation Where;
  unsigned DiagnosticId = 0;
  std::string Message;
  /// The header that was not found, if that is the error.
  std::string MissingHeader;
};

/// Tokens that look like a launch or a call to a GPU library, after macros are
/// expanded and whether or not the parser could make sense of them.
struct TokenSite {
  /// The kernel or function; null for a kernel that has no plain name.
  const clang::IdentifierInfo *Name = nullptr;
  /// The first and last token of what is launched or called.
  clang::SourceRange Callee;
  /// The `<<<` of a launch; invalid for a call.
  clang::SourceLocation Chevrons;
  /// From the token after the previous `;` or brace to the next.
  clang::SourceRange Statement;
};

/// What happened during the parse and left no trace in the AST.
struct ParseRecord {
  std::vector<ParseError> Errors;
  bool LacksAHeader = false;
  // These two leave out system headers.
  std::vector<TokenSite> Sites;
  /// Each range begins with a directive, and may hold several branches of one
  /// #if.
  std::vector<clang::SourceRange> Skipped;
};

} // namespace cutidy
