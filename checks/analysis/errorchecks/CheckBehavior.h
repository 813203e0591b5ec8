// Describes what one of the project's macros or functions does with a status.
// interpretCheck() works this out, and the fixes use it to decide whether the
// check can be written at a given location.
#pragma once

#include "checks/analysis/UnitContext.h"
#include "checks/analysis/errorchecks/SpellingSource.h"
#include "checks/model/Reaction.h"
#include "llvm/ADT/SetVector.h"
#include <set>
#include <variant>

namespace cutidy {

/// The kind of statement that `CHECK(...);` expands to.
enum class StatementShape : uint8_t {
  Expression,
  /// A `do { ... } while (0)`.
  Statement,
  /// A bare block. The `;` after it would end an `if` before its `else`.
  Block,
  /// A bare `if`, or several statements.
  Loose,
};

/// A value that a check returns from the function that uses it.
struct ReturnedValue {
  /// Null if it is not known.
  clang::QualType Type;
  std::optional<int64_t> Number;
  bool IsStatus = false;
};

struct CheckBehavior {
  StatementShape Form = StatementShape::Loose;
  Reaction OnFailure;
  /// Whether it shows a failure to someone, or calls code that may.
  bool Logs = false;
  bool RaisesInHost = false;
  bool ClearsLastError = false;
  bool IsQuietAtExit = false;
  /// Whether it is an expression whose truth tells of the failure.
  bool YieldsVerdict = false;
  llvm::SmallVector<ReturnedValue, 1> Returns;
  /// The labels to which it jumps with `goto`.
  std::set<llvm::StringRef> Labels;
  /// The variables that it expects to be in scope where it is used.
  std::set<llvm::StringRef> RequiredVariables;
  /// Whether it evaluates its argument again, once that has failed.
  bool RepeatsStatus = false;
  /// If it works only once overwritingWaitIn() is mended, this is where.
  clang::SourceLocation Overwrite;
  /// Whether it waits for the device although nothing has failed.
  bool Waits = false;
  /// The functions with no body here that it calls on a success too, and whose
  /// names say that they check something else.
  llvm::SmallPtrSet<const clang::FunctionDecl *, 1> OtherChecks;
  /// The outer variables in which it stores the status.
  std::set<llvm::StringRef> AssignedVariables;
  /// The declarations that it names, which must precede its use.
  llvm::SmallSetVector<const clang::NamedDecl *, 4> ReferencedDecls;
  /// The variables that it declares before it evaluates its argument. They
  /// would shadow variables of the same name in the argument.
  std::set<llvm::StringRef> ShadowedNames;
  /// The functions that it calls, by canonical declaration.
  llvm::SmallSetVector<const clang::FunctionDecl *, 4> Calls;
  /// The callees that it relies on to handle a failure, and whose body is not
  /// in this unit.
  llvm::SmallSetVector<const clang::FunctionDecl *, 1> Handlers;
  /// Whether it always acts on a failure itself, rather than only passing the
  /// status to one of the Handlers.
  bool ActsOnFailure = false;
  /// Whether it leaves even the reading of the last error to a handler.
  bool DelegatesRead = false;
  /// Whether it uses the library's status type or one of its constants.
  bool NamesLibrary = false;
};

/// A trial use of a candidate check. Code has its macros expanded, and ends
/// with a `;`.
struct CheckInvocation {
  TokenSpellings Code;
  const clang::DeclContext &Scope;
  const Library &Lib;
  /// Whether the status comes from the last error instead of StatusToken.
  bool IsForLaunch = false;
  bool HasMessage = false;
  /// The status of the run in which nothing fails.
  int64_t HarmlessStatus = 0;
};

/// The reason why a macro or function is not a usable check.
enum class Rejection : uint8_t {
  /// It does not take the arguments that it is tried with.
  WrongArguments,
  /// It is too long, or uses a construct that the interpreter cannot follow.
  TooComplex,
  /// It declares a variable that would clash with its next use.
  LeaksVariable,
  NeverEvaluatesStatus,
  /// It evaluates its argument only under a condition, or twice on a success.
  EvaluatesStatusUnreliably,
  /// It has an effect although the call has succeeded.
  ActsOnSuccess,
  IgnoresFailure,
  /// It is written for another library's status.
  WrongStatusType,
  /// Nothing shows that the number which it tests is this library's status.
  UnknownStatusType,
  /// The parameter that was given a message is not meant for one, or is never
  /// shown.
  MisusesMessage,
  /// It breaks out of, or continues, a loop of the code that uses it.
  JumpsInCallersLoop,
  /// It would erase the error of a launch: it takes the last error after a call
  /// that succeeded, or overwrites it before reading it.
  ClearsLastError,
};

/// Interprets the code once with a success and once with a failure. It is a
/// check if it always evaluates the status, does nothing on the
/// success, and does something on the failure.
std::variant<CheckBehavior, Rejection>
interpretCheck(const CheckInvocation &Use, const UnitContext &Unit,
               SpellingSource &Source);

/// Returns the shape of \p Code, which is expanded as in CheckInvocation.
StatementShape shapeOf(TokenSpellings Code);

} // namespace cutidy
