// What one of the project's macros or functions does with a status.
#pragma once

#include "checks/analysis/UnitContext.h"
#include "checks/analysis/errorchecks/TokenSpellings.h"
#include "llvm/ADT/SetVector.h"
#include <set>
#include <variant>

namespace cutidy {

/// What `CHECK(...);` is to the code around it.
enum class StatementShape : uint8_t {
  Expression,
  /// `do { ... } while (0)`.
  Statement,
  /// A bare block, whose `;` ends an `if` before its `else`.
  Block,
  /// A bare `if`, or several statements.
  Loose,
};

struct CheckBehavior {
  StatementShape Form = StatementShape::Loose;
  /// A failure may exit, abort or throw.
  bool Stops = false;
  /// What it returns from the function that uses it; null where not known.
  llvm::SmallVector<clang::QualType, 1> Results;
  std::set<llvm::StringRef> Labels;
  /// Variables that it expects at the place of use.
  std::set<llvm::StringRef> Needs;
  /// Those of them in which it stores the status.
  std::set<llvm::StringRef> Assigns;
  /// What has to be declared before the place of use.
  llvm::SmallSetVector<const clang::NamedDecl *, 4> Mentions;
  /// Its own variables, where they hide others from its argument.
  std::set<llvm::StringRef> Hides;
  /// The functions that it calls, by canonical declaration.
  llvm::SmallSetVector<const clang::FunctionDecl *, 4> Calls;
  /// Those of them that a failure reaches and whose body is elsewhere.
  llvm::SmallSetVector<const clang::FunctionDecl *, 1> Handlers;
  /// It tests the status itself, rather than only handing it to one of those.
  bool Reacts = false;
  /// It names the library's type or one of its constants.
  bool NamesLibrary = false;

  bool isFatal() const { return Stops || !Results.empty() || !Labels.empty(); }
};

/// A use of a would-be check, with its macros expanded and a final `;`.
struct CheckInvocation {
  TokenSpellings Code;
  const clang::DeclContext &Scope;
  const Library &From;
  /// The status comes from the last error, not from StatusToken.
  bool IsForLaunch = false;
  bool HasMessage = false;
};

/// Why a macro or function is no check.
enum class Rejection : uint8_t {
  /// It does not take the arguments that it is tried with.
  WrongArguments,
  /// It is too long, or uses a construct that the interpreter cannot follow.
  TooComplex,
  /// It declares a variable that would clash with its next use.
  LeaksVariable,
  NeverEvaluatesStatus,
  /// It can evaluate its argument twice, or only under a condition.
  EvaluatesStatusUnreliably,
  /// It has an effect although the call has succeeded.
  ActsOnSuccess,
  IgnoresFailure,
  /// It is written for another library's status.
  WrongStatusType,
  /// Nothing shows that the number which it tests is this library's status.
  UnknownStatusType,
  /// The parameter that was given a text is no message, or is never shown.
  MisusesMessage,
  /// It breaks out of, or continues, a loop of the code that uses it.
  JumpsInCallersLoop,
  /// It takes the last error after a call that succeeded, which would erase the
  /// error of a launch.
  ClearsLastError,
};

/// Interprets the code once with a success and once with a failure. It is a
/// check if it evaluates the status exactly once each time, does nothing on the
/// success, and does something on the failure.
std::variant<CheckBehavior, Rejection>
interpretCheck(const CheckInvocation &Use, const UnitContext &Unit,
               SpellingSource &Source);

/// \p Code is as in CheckInvocation.
StatementShape shapeOf(TokenSpellings Code);

} // namespace cutidy
