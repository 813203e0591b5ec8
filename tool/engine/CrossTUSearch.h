// Decides which of the units that nobody asked for have to be read.
#pragma once

#include "checks/solver/Solver.h"
#include "tool/engine/RunResult.h"
#include "tool/engine/UnitScheduler.h"
#include "tool/scan/IdentifierIndex.h"
#include <optional>
#include <set>
#include <vector>

namespace cutidy {

class CrossTUSearch {
public:
  CrossTUSearch(DependencyScanner &Texts, std::vector<Job> Candidates)
      : Texts(Texts), Candidates(std::move(Candidates)),
        Left(this->Candidates.size(), true) {}

  bool isExhausted() const { return Left.none(); }
  /// Whether any candidate, taken or not, could answer.
  bool mayAnswer(const CrossTUQuery &Asked);
  /// Those that may know more than \p Known does. Each is taken once.
  std::vector<Job> takeAnswering(llvm::ArrayRef<CrossTUQuery> Queries,
                                 llvm::ArrayRef<AnalysedUnit> Known,
                                 const ProgressObserver &Observer);
  std::vector<Job> takeAll() { return take(Left); }

private:
  std::vector<Job> take(llvm::BitVector Chosen);
  const IdentifierIndex &index();

  DependencyScanner &Texts;
  std::vector<Job> Candidates;
  llvm::BitVector Left;
  std::optional<IdentifierIndex> Names;
  std::set<CrossTUQuery> Answered;
};

} // namespace cutidy
