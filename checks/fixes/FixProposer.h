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
  Shape Form = Shape::Expression;

  std::string around(llvm::StringRef Operand) const {
    return Before + Operand.str() + After;
  }
};

struct Task {
  const Place &At;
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

class Proposer {
public:
  explicit Proposer(const UnitAnalysis &Analysis)
      : Unit(Analysis.Unit), Checks(Analysis), Restrained(Analysis) {}

  FixOptions propose(const Task &Work);

private:
  void addProjectChecks(const Task &Work, bool IsForLaunch, FixOptions &To);
  void addConfiguredChecks(const Task &Work, bool IsForLaunch, FixOptions &To);
  void addRuntimeChecks(const Task &Work, FixOptions &To);

  const UnitContext &Unit;
  Catalogue Checks;
  Restraint Restrained;
};

} // namespace cutidy
