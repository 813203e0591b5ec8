#include "tool/engine/CrossTUSearch.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace cutidy {

const IdentifierIndex &CrossTUSearch::index() {
  if (!Names)
    Names.emplace(llvm::map_to_vector(Candidates, [&](const Job &Candidate) {
      return &Texts.scan(Candidate.Input->scanInput());
    }));
  return *Names;
}

bool CrossTUSearch::mayAnswer(const CrossTUQuery &Asked) {
  return !Candidates.empty() && index().mayAnswer(Asked).any();
}

std::vector<Job>
CrossTUSearch::takeAnswering(llvm::ArrayRef<CrossTUQuery> Queries,
                             llvm::ArrayRef<AnalysedUnit> Known,
                             const ProgressObserver &Observer) {
  // One more copy of a virtual method in a header tells nothing new.
  llvm::StringMap<llvm::SmallVector<llvm::StringRef, 1>> Overriders;
  for (const AnalysedUnit &Done : Known)
    for (const FunctionFacts &Function : Done.Result.Facts.Functions)
      if (!Function.Implements.empty())
        if (auto &Files = Overriders[Function.Self.Name];
            !llvm::is_contained(Files, Function.Where.File))
          Files.push_back(Function.Where.File);

  llvm::BitVector Chosen(Left.size());
  for (const CrossTUQuery &Asked : Queries) {
    if (Chosen.all() || !Answered.insert(Asked).second)
      continue;
    bool WantsCallers = Asked.About == CrossTUQuery::Callers;
    llvm::BitVector Able = Left;
    if (Asked.IsCalledByName)
      Able &= WantsCallers
                  ? index().mayAnswer(Asked)
                  : index().mayAnswer(Asked, Overriders[Asked.Function.Name]);
    if (Able.any())
      Observer.trace(
          llvm::formatv("looking for {0} of '{1}' in {2} of {3} files",
                        WantsCallers ? "callers" : "the definition",
                        Asked.Function.Name, Able.count(), Able.size()));
    Chosen |= Able;
  }
  return take(std::move(Chosen));
}

std::vector<Job> CrossTUSearch::take(llvm::BitVector Chosen) {
  Chosen &= Left;
  Left.reset(Chosen);
  std::vector<Job> Taken;
  for (unsigned Index : Chosen.set_bits())
    Taken.push_back(Candidates[Index]);
  return Taken;
}

} // namespace cutidy
