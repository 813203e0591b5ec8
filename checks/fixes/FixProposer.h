// Lists the checks that could mend one finding, each with its edits.
#pragma once

#include "checks/fixes/CheckFit.h"
#include "checks/fixes/NonFatalContexts.h"
#include "checks/fixes/StatementEdits.h"

namespace cutidy {

/// `Before operand After` is the check, without a `;`.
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
  const Library &From;
  Operand Given;
  /// Completes "... CUDA_CHECK": "wrap the call in".
  llvm::StringRef Verb;
  /// For a check that wants a text: "cudaMalloc failed".
  std::string Message;
  /// How a check of the operand is written into the file.
  llvm::function_ref<Edits(const CheckText &)> Write;
  /// Set for a launch: the stream for our own launch check, if any.
  std::optional<std::string> Stream;
};

class FixProposer {
public:
  FixProposer(const UnitAnalysis &Analysis, ErrorCheckIndex &Checks)
      : Unit(Analysis.Unit), Checks(Checks), NonFatal(Analysis) {}

  FixCandidates propose(const FixRequest &Work);

private:
  llvm::ArrayRef<ErrorCheck> checksFor(const FixRequest &Work,
                                       bool IsForLaunch);
  void addProjectChecks(const FixRequest &Work, bool IsForLaunch,
                        FixCandidates &To);
  void addConfiguredChecks(const FixRequest &Work, bool IsForLaunch,
                           FixCandidates &To);
  void addRuntimeChecks(const FixRequest &Work, FixCandidates &To);

  const UnitContext &Unit;
  ErrorCheckIndex &Checks;
  NonFatalContexts NonFatal;
};

} // namespace cutidy
