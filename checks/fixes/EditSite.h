// Connects an AST node to its text in the file, and describes the statement
// around it. Fixes need this to know whether they can add a statement, and
// whether that takes braces.
#pragma once

#include "checks/analysis/FunctionBody.h"
#include "checks/source/SourceText.h"
#include <optional>

namespace cutidy {

/// The kind of construct that holds a statement.
enum class ParentKind : uint8_t {
  /// The node is not a statement of its own, or its `;` comes from a macro.
  None,
  /// It is in a block, so another statement can follow it.
  Block,
  /// It is the unbraced body of an `if`, an `else` or a loop.
  Control,
  /// It is governed by something else that takes one statement, such as an
  /// OpenMP directive.
  Other,
};

struct EditSite {
  const FunctionBody &Body;
  const clang::Stmt &Node;
  const SourceText &File;
  /// Where the node begins in the file, and the bytes that it covers.
  clang::SourceLocation Loc;
  Span Bytes;

  ParentKind Parent = ParentKind::None;
  /// The whole statement with its `;`. Not meaningful if Parent is None.
  Span Statement;
  /// For Control, the offset at which the `if`, the `else` or the loop begins.
  unsigned KeywordOffset = 0;
  /// For Control, whether an `else` or the `while` of a `do` comes next.
  bool HasContinuation = false;
};

/// Returns where \p Node is written, or nothing if that is in a macro's body.
std::optional<EditSite> editSiteOf(const clang::Stmt &Node,
                                   const FunctionBody &Body);

/// Does the same for any statement of a block, such as a loop, or a macro
/// that expands to just that statement.
std::optional<EditSite> editSiteInBlock(const clang::Stmt &Node,
                                        const FunctionBody &Body);

/// Returns the use of a macro that expands to \p Node and nothing else.
std::optional<EditSite> editSiteOfAlias(const clang::Stmt &Node,
                                        const FunctionBody &Body);

/// Returns the use of the macro that holds \p Node, as a statement after which
/// another can be added. Its Parent is None if that is not possible.
EditSite editSiteOfMacroUse(const clang::Stmt &Node, const FunctionBody &Body);

/// Returns the whole use of the macro of which \p Inner is an argument.
std::optional<EditSite> editSiteOfMacroAround(const clang::Stmt &Inner,
                                              const FunctionBody &Body);

} // namespace cutidy
