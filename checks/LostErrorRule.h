// The rule of the checks whose finding is that a pending error is never read.
#pragma once

#include "checks/solver/PathRule.h"

namespace cutidy {

class LostErrorRule : public PathRule {
public:
  using PathRule::PathRule;

  bool fixReadsLastError() const override { return true; }

private:
  NoteList explain(const ClaimedNode &Origin, llvm::ArrayRef<PathSegment> Path,
                   ProgramAnalyses &Analyses) const override;
};

} // namespace cutidy
