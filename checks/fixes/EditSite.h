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

/// Reads each file of a unit once.
class EditSites {
public:
  explicit EditSites(const UnitContext &Unit) : Unit(Unit) {}

  /// Nothing if \p Node is written in the body of a macro.
  std::optional<EditSite> of(const clang::Stmt &Node, const FunctionBody &Body);
  /// The whole use of the macro that \p Inner is an argument of.
  std::optional<EditSite> ofMacroAround(const clang::Stmt &Inner,
                                        const FunctionBody &Body);
  const SourceText &textOf(clang::FileID Id);

private:
  std::optional<EditSite> make(const clang::Stmt &Node,
                               const FunctionBody &Body);

  const UnitContext &Unit;
  llvm::DenseMap<clang::FileID, std::unique_ptr<SourceText>> Files;
};

/// \p Node with the parentheses and the unwritten nodes around it.
const clang::Stmt &withWrappers(const clang::Stmt &Node,
                                const clang::ParentMap &Parents);

} // namespace cutidy
