// The rule that the checks for unchecked launches and unchecked legacy calls
// share. Its notes show how the pending error comes to be never read.
#pragma once

#include "checks/solver/PathRule.h"

namespace cutidy {

class LostErrorRule : public PathRule {
public:
  using PathRule::PathRule;

private:
  NoteList explain(const ClaimedNode &Origin, llvm::ArrayRef<PathSegment> Path,
                   ProgramAnalyses &Analyses) const override;
};

} // namespace cutidy
