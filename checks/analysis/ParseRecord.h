// Holds what the analysis needs to know about a parse and cannot find in the
// AST: its errors, the calls and launches among its tokens, and the skipped #if
// branches. It is filled in during the parse and read through UnitContext.
#pragma once

#include "clang/AST/Decl.h"
#include "clang/Basic/IdentifierTable.h"
#include "clang/Basic/SourceLocation.h"
#include <set>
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
  /// The namespace that lacks a member, if that is the error.
  const clang::NamespaceDecl *Namespace = nullptr;
  bool IsInDeviceCode = false;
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
  /// Whether a `(` follows it, or its template arguments.
  bool IsCalled = false;
  /// The class or namespace before its `::`, if any.
  const clang::IdentifierInfo *Qualifier = nullptr;
  /// Set by droppedNamesIn() if the AST has a RecoveryExpr in its place, which
  /// does not tell what was named.
  bool IsRecovered = false;
};

struct IncludedHeader {
  /// As it is written, without quotes or brackets.
  std::string Name;
  clang::SourceLocation Where;
  /// Null if it is missing.
  const clang::FileEntry *File = nullptr;
};

/// The events of one parse that leave no trace in the AST.
struct ParseRecord {
  std::vector<ParseError> Errors;
  /// Whether a header was not found, or the toolkit is the built-in one.
  bool LacksAHeader = false;
  /// The titles of the libraries whose functions were declared by their names.
  std::set<std::string> AssumedLibraries;
  // These lists leave out system headers.
  std::vector<TokenSite> Sites;
  std::vector<TokenName> Names;
  /// Each `throw`, with macros expanded.
  std::vector<clang::SourceLocation> Throws;
  /// These include the headers that were not found.
  std::vector<IncludedHeader> Includes;
  /// The text that the preprocessor skipped. Each range begins with a
  /// directive, and may hold several branches of one #if.
  std::vector<clang::SourceRange> Skipped;
};

} // namespace cutidy
