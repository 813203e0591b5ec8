// Holds what the analysis needs to know about a parse and cannot find in the
// AST: its errors, the calls and launches among its tokens, and the skipped #if
// branches. It is filled in during the parse and read through UnitContext.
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
  /// The places that its notes point to, such as an earlier declaration.
  std::vector<clang::SourceLocation> Notes;
};

/// Tokens that look like a launch or a call to a GPU library, after macros are
/// expanded and whether or not the parser could make sense of them.
struct TokenSite {
  /// The kernel or function. It is null for a kernel that has no plain name.
  const clang::IdentifierInfo *Name = nullptr;
  /// The first and last token of what is launched or called.
  clang::SourceRange Callee;
  /// The `<<<` of a launch. It is invalid for a call.
  clang::SourceLocation Chevrons;
  /// The tokens around the site, from after the previous `;` or brace to the
  /// next one.
  clang::SourceRange Statement;
  /// Whether the call is an argument or is returned, so that its status is
  /// plainly used.
  bool IsHandedOn = false;
};

/// An identifier among the tokens that is not the name of a member.
struct TokenName {
  const clang::IdentifierInfo *Name = nullptr;
  clang::SourceLocation Where;
  /// Whether it begins a statement of the form `NAME;` or `NAME(...)`, with
  /// nothing but literals and streams for arguments.
  bool IsPlainStatement = false;
  /// Whether a `(` follows it.
  bool IsCalled = false;
  /// Set by droppedNamesIn() if the AST has a RecoveryExpr in its place, which
  /// does not tell what was named.
  bool IsRecovered = false;
};

/// The events of one parse that leave no trace in the AST.
struct ParseRecord {
  std::vector<ParseError> Errors;
  bool LacksAHeader = false;
  // These lists leave out system headers.
  std::vector<TokenSite> Sites;
  std::vector<TokenName> Names;
  /// The text that the preprocessor skipped. Each range begins with a
  /// directive, and may hold several branches of one #if.
  std::vector<clang::SourceRange> Skipped;
};

} // namespace cutidy
