// What FixBuilder asks of the FixProposer: a place, and how to write a check
// there.
#pragma once

#include "checks/fixes/CheckFit.h"
#include "checks/fixes/StatementEdits.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace cutidy {

struct FixRequest {
  const EditSite &At;
  /// The library whose status is checked.
  const Library &Lib;
  CheckOperand Operand;
  /// The start of the fix's description, which the check's name completes:
  /// "wrap the call in".
  std::string Verb;
  /// The function or the kernel whose failure is checked.
  std::string Callee;
  /// Returns the edits that write a check into the file, or none if that is not
  /// safe.
  llvm::function_ref<Edits(const CheckText &)> Write;
  /// Set only for a launch. It is the stream to pass to the runtime header's
  /// launch check, or "" for none.
  std::optional<std::string> Stream;
  /// For a call that sets the last error: the statement after which a check of
  /// that error can stand in for one of the status.
  const EditSite *LastErrorSite = nullptr;
  /// The macro whose definition Write edits, if any. At is then one use of it.
  const clang::MacroInfo *Mends = nullptr;
  ConstraintSet Constraints = 0;
  /// The statement after which Write puts the check, if that is not At.
  const EditSite *CheckSite = nullptr;
  /// Whether the check may also wait for the device.
  bool MayWait = false;
  /// The variable that keeps the status, if the function later returns it.
  llvm::StringRef ReturnedVariable;
};

} // namespace cutidy
