// Lists the error checks that could fix one finding, each with its edits. They
// come from the configuration, from the project's own code and from the runtime
// header. FixBuilder says in a FixRequest how a check is to be written.
#pragma once

#include "checks/fixes/CheckFit.h"
#include "checks/fixes/NonFatalContexts.h"
#include "checks/fixes/StatementEdits.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <optional>
#include <string>

namespace cutidy {

/// The text of a check, which is `Before operand After` without a `;`.
struct CheckText {
  std::string Before;
  std::string After;
  StatementShape Form = StatementShape::Expression;

  std::string around(llvm::StringRef Operand) const {
    return Before + Operand.str() + After;
  }
};

struct FixRequest {
  const EditSite &At;
  /// The library whose status is checked.
  const Library &Lib;
  CheckOperand Operand;
  /// The start of the fix's description, which the check's name completes:
  /// "wrap the call in".
  llvm::StringRef Verb;
  /// The text for a check that takes a message: "cudaMalloc failed".
  std::string Message;
  /// Returns the edits that write a check into the file, or none if that is not
  /// safe.
  llvm::function_ref<Edits(const CheckText &)> Write;
  /// Set only for a launch. It is the stream to pass to the runtime header's
  /// launch check, or "" for none.
  std::optional<std::string> Stream;
};

class FixProposer {
public:
  FixProposer(const UnitAnalysis &Analysis, ErrorCheckIndex &Checks)
      : Unit(Analysis.Unit), Checks(Checks), NonFatal(Analysis) {}

  FixCandidates propose(const FixRequest &Request);

private:
  llvm::ArrayRef<ErrorCheck> checksFor(const FixRequest &Request,
                                       bool IsForLaunch);
  void addProjectChecks(const FixRequest &Request, bool IsForLaunch,
                        FixCandidates &Fixes);
  void addConfiguredChecks(const FixRequest &Request, bool IsForLaunch,
                           FixCandidates &Fixes);
  void addRuntimeChecks(const FixRequest &Request, FixCandidates &Fixes);

  const UnitContext &Unit;
  ErrorCheckIndex &Checks;
  NonFatalContexts NonFatal;
};

} // namespace cutidy
