// Says what unresolved code means for errors.
//
// Code that does not resolve, as for want of a header, is like a function whose
// body is out of sight: it neither checks nor clears. The exceptions are here.
#pragma once

#include "checks/analysis/FunctionBody.h"
#include "checks/model/Reaction.h"

namespace cutidy {

/// A statement that is, or may be, a launch check from a missing header.
struct UnresolvedCheck {
  llvm::StringRef Name;
  clang::SourceLocation Where;
  /// Whether the configuration or the table of frameworks says that it is one.
  /// Otherwise only its name and its arguments suggest so.
  bool IsKnown = false;
};

/// Returns nothing unless \p S is such a statement.
std::optional<UnresolvedCheck> unresolvedCheckAt(const clang::Stmt &S,
                                                 const FunctionBody &Body);

/// Returns the last possible launch check in \p Body that Clang dropped from
/// the AST together with the statement around it.
std::optional<UnresolvedCheck> lastDroppedCheck(const FunctionBody &Body);

/// Returns the one that is written right after the statement \p S, whether or
/// not Clang has dropped it.
std::optional<UnresolvedCheck> unresolvedCheckAfter(const clang::Stmt &S,
                                                    const FunctionBody &Body);

/// Whether a part of \p S did not resolve, or was dropped.
bool hasUnresolvedCode(const clang::Stmt &S, const FunctionBody &Body);

/// Returns how \p Function may stop where its AST does not show it: at a
/// `throw` of a type that has errors, or in a macro or function from a missing
/// header.
Reaction unseenStopsIn(const clang::FunctionDecl &Function,
                       const UnitContext &Unit);

/// Returns the last place where code that Clang dropped names \p Variable, and
/// so may read it, or an invalid location.
clang::SourceLocation lastDroppedUse(const clang::VarDecl &Variable,
                                     const FunctionBody &Body);

} // namespace cutidy
