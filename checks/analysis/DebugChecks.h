// Finds the project's macros and functions that check in one build and not in
// another:
//
//   #ifdef NDEBUG
//   #define VERIFY(call) (void)(call)
//   #else
//   #define VERIFY(call) must(call)
//   #endif
#pragma once

#include "checks/analysis/FunctionBody.h"

namespace cutidy {

struct SwitchedCheck {
  llvm::StringRef Name;
  /// The definition that checks nothing.
  clang::SourceLocation Idle;
  /// Whether that definition still evaluates the argument.
  bool Evaluates = false;
  /// Whether NDEBUG, DEBUG or _DEBUG chooses between the definitions.
  bool IsForDebugging = false;
  bool IsFunction = false;
};

/// Returns the macro that checks \p Status only in a debug build, if there is
/// one. \p Use is what becomes of the status in the build at hand.
std::optional<SwitchedCheck> debugMacroAround(const clang::Expr &Status,
                                              UseKind Use,
                                              const UnitContext &Unit);

/// Returns the macro or function that checks the status of \p Call only in a
/// debug build, if there is one.
std::optional<SwitchedCheck> debugCheckOf(const StatusCall &Call,
                                          const FunctionBody &Body);

/// Returns the macro that casts \p Status to void, but checks it in another
/// build, if there is one.
std::optional<SwitchedCheck> dismissingMacroAround(const clang::Expr &Status,
                                                   const UnitContext &Unit);

} // namespace cutidy
