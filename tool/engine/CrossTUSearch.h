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

class Search {
public:
  Search(Surveyor &Texts, std::vector<Job> Candidates)
      : Texts(Texts), Candidates(std::move(Candidates)),
        Left(this->Candidates.size(), true) {}

  bool isExhausted() const { return Left.none(); }
  /// Whether any candidate, taken or not, could answer.
  bool mayAnswer(const Question &Asked);
  /// Those that may know more than \p Known does. Each is taken once.
  std::vector<Job> takeAnswering(llvm::ArrayRef<Question> Questions,
                                 llvm::ArrayRef<AnalysedUnit> Known,
                                 const Observer &Watch);
  std::vector<Job> takeAll() { return take(Left); }

private:
  std::vector<Job> take(llvm::BitVector Chosen);
  const NameIndex &index();

  Surveyor &Texts;
  std::vector<Job> Candidates;
  llvm::BitVector Left;
  std::optional<NameIndex> Names;
  std::set<Question> Answered;
};

} // namespace cutidy
