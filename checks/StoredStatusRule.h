// The rule of the checks that follow a status stored in a local variable.
#pragma once

#include "checks/solver/ClaimRule.h"

namespace cutidy {

class StoredStatusRule : public ClaimRule {
public:
  /// The claim holds if \p IsFaulty is true of what can become of the status.
  explicit StoredStatusRule(bool (StatusOutcome::*IsFaulty)() const)
      : IsFaulty(IsFaulty) {}

  std::optional<NoteList> decide(const ClaimedNode &Origin,
                                 ProgramAnalyses &Analyses) const override;
  bool isFalseInAnyProgram(const ClaimedNode &Origin,
                           ProgramAnalyses &Analyses) const override;
  void addQueries(const ClaimedNode &Origin, bool Holds,
                  ProgramAnalyses &Analyses,
                  QueryCollector &Queries) const override;

private:
  bool (StatusOutcome::*IsFaulty)() const;
};

} // namespace cutidy
