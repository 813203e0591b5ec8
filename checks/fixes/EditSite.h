// A piece of a function, both as syntax and as the text that a fix edits.
#pragma once

#include "checks/analysis/FunctionBody.h"
#include "checks/source/SourceText.h"

namespace cutidy {

/// What holds a statement.
enum class ParentKind : uint8_t {
  /// It is no statement of its own, or its `;` comes from a macro.
  None,
  /// Another statement can follow it.
  Block,
  /// It is the unbraced body of an `if`, an `else` or a loop.
  Control,
  /// Something else that governs one statement, such as an OpenMP directive.
  Other,
};

struct EditSite {
  const FunctionBody &Body;
  const clang::Stmt &Node;
  const SourceText &File;
  /// Where it begins in the file.
  clang::SourceLocation Loc;
  Span Bytes;

  ParentKind Parent = ParentKind::None;
  /// Unless Parent is None: the statement with its `;`.
  Span Statement;
  /// For Control: where the `if`, the `else` or the loop begins.
  unsigned Controller = 0;
  /// For Control: an `else`, or the `while` of a `do`, comes next.
  bool IsContinued = false;
};

/// Returns where \p Node is written, or nothing if that is in a macro's body.
std::optional<EditSite> editSiteOf(const clang::Stmt &Node,
                                   const FunctionBody &Body);

/// Returns the whole use of the macro of which \p Inner is an argument.
std::optional<EditSite> editSiteOfMacroAround(const clang::Stmt &Inner,
                                              const FunctionBody &Body);

} // namespace cutidy
