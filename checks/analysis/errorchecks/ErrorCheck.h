// One of a project's error checks, and the place at which it is to be written.
#pragma once

#include "checks/analysis/errorchecks/CheckBehavior.h"
#include "checks/analysis/errorchecks/CheckForm.h"
#include "checks/model/Fix.h"

namespace cutidy {

/// A macro, a function or an `if` that works as a check.
struct ErrorCheck {
  /// Its name has any qualifiers that it needs where it is used.
  CheckForm Form;
  CheckBehavior Behavior;
  /// Whether it accepts `f<a, b>()` as one argument.
  bool AcceptsCommas = true;
  /// The macros that it expands.
  MacroDefinitions Expands;
  /// Null for a macro.
  const clang::FunctionDecl *Function = nullptr;
  /// How often the project's code in this unit uses it.
  unsigned Uses = 0;
  /// Whether the unit already passes it the result of a status call.
  bool IsUsedOnStatus = false;

  enum OriginKind : uint8_t {
    /// Its definition was interpreted.
    Definition,
    /// The table of frameworks describes it.
    Table,
    /// Its definition is missing, and it is known only by how it is used.
    Usage,
  } Origin = Definition;
  /// The header that has to be included for a framework's check, if any.
  std::string NeedsHeader;
  /// Whether the unit includes nothing of that framework so far.
  bool IsForeign = false;
};

/// Where a check would be written, and what it would check.
struct CheckContext {
  /// A location in a file. It decides which macros are defined.
  clang::SourceLocation Loc;
  const clang::FunctionDecl &Function;
  const Library &Lib;
  /// Whether the check has to read the last error itself, instead of taking a
  /// status.
  bool IsForLaunch = false;
};

/// Returns what other units have to know of \p Check.
CheckEffects effectsOf(const ErrorCheck &Check);

} // namespace cutidy
