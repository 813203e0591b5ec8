// Finds the project's macros that check in one build and not in another:
//
//   #ifdef NDEBUG
//   #define VERIFY(call) (void)(call)
//   #else
//   #define VERIFY(call) must(call)
//   #endif
#pragma once

#include "checks/analysis/StatusUse.h"
#include "checks/analysis/UnitContext.h"

namespace cutidy {

struct SwitchedMacro {
  llvm::StringRef Name;
  /// The definition that checks nothing.
  clang::SourceLocation Idle;
  /// Whether that definition still evaluates the argument.
  bool Evaluates = false;
  /// Whether NDEBUG, DEBUG or _DEBUG chooses between the definitions.
  bool IsForDebugging = false;
};

/// Returns the macro that checks \p Status only in a debug build, if there is
/// one. \p Use is what becomes of the status in the build at hand.
std::optional<SwitchedMacro> debugMacroAround(const clang::Expr &Status,
                                              UseKind Use,
                                              const UnitContext &Unit);

/// Returns the macro that casts \p Status to void, but checks it in another
/// build, if there is one.
std::optional<SwitchedMacro> dismissingMacroAround(const clang::Expr &Status,
                                                   const UnitContext &Unit);

} // namespace cutidy
