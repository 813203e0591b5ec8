// One run: analyses the units asked for, then those that can answer what the
// solver still wants to know.
#pragma once

#include "checks/solver/Solver.h"
#include "tool/engine/CrossTUSearch.h"
#include "tool/engine/RunResult.h"
#include "tool/engine/UnitScheduler.h"
#include <optional>

namespace cutidy {

class Inquiry {
public:
  /// The units and failures go into \p Run.
  Inquiry(Analyser &Workers, const Overlay &Unsaved, Outcome &Run)
      : Workers(Workers), Unsaved(Unsaved), Run(Run) {}

  void analyse(llvm::ArrayRef<Job> Jobs, bool AreAsked);
  /// Analyses as few of \p Reserve as settle the asked units' findings.
  void consult(std::vector<Job> Reserve, bool WillFix);
  /// Sorts the outcome's units and failures. Good until either changes.
  const Solver &solved();

private:
  std::vector<Question> openQuestions(bool WillFix);

  Analyser &Workers;
  const Overlay &Unsaved;
  Outcome &Run;
  std::vector<Job> Failed;
  std::optional<Search> AmongFailed;
  std::optional<Solver> Solved;
};

} // namespace cutidy
