#include "tool/engine/CrossTUSearch.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace cutidy {

const IdentifierIndex &CrossTUSearch::index() {
  if (!Index)
    Index.emplace(llvm::map_to_vector(Candidates, [&](const Job &Candidate) {
      return &Scanner.scan(Candidate.Input->scanInput());
    }));
  return *Index;
}

bool CrossTUSearch::mayAnswer(const CrossTUQuery &Query) {
  return !Candidates.empty() && index().mayAnswer(Query).any();
}

std::vector<Job>
CrossTUSearch::takeAnswering(llvm::ArrayRef<CrossTUQuery> Queries,
                             llvm::ArrayRef<AnalysedUnit> Analysed,
                             const ProgressObserver &Observer) {
  // A virtual method that is defined in a header appears in every unit that
  // includes it. These files need not be looked for again.
  llvm::StringMap<llvm::SmallVector<llvm::StringRef, 1>> Overriders;
  for (const AnalysedUnit &Unit : Analysed)
    for (const FunctionFacts &Function : Unit.Result.Facts.Functions)
      if (!Function.Implements.empty())
        if (auto &Files = Overriders[Function.Self.Name];
            !llvm::is_contained(Files, Function.Where.File))
          Files.push_back(Function.Where.File);

  llvm::BitVector Chosen(Remaining.size());
  for (const CrossTUQuery &Query : Queries) {
    if (Chosen.all() || !HandledQueries.insert(Query).second)
      continue;
    bool WantsCallers = Query.About == CrossTUQuery::Callers;
    llvm::BitVector Matching = Remaining;
    if (Query.IsCalledByName)
      Matching &=
          WantsCallers
              ? index().mayAnswer(Query)
              : index().mayAnswer(Query, Overriders[Query.Function.Name]);
    if (Query.NeedsMain && Matching.any())
      Matching &= index().mayAnswer({CrossTUQuery::Definition, {0, "main"}});
    if (Matching.any())
      Observer.trace(llvm::formatv(
          "looking for {0} of '{1}' in {2} of {3} files",
          WantsCallers ? "callers" : "the definition", Query.Function.Name,
          Matching.count(), Matching.size()));
    Chosen |= Matching;
  }
  return take(std::move(Chosen));
}

std::vector<Job> CrossTUSearch::take(llvm::BitVector Chosen) {
  Chosen &= Remaining;
  Remaining.reset(Chosen);
  std::vector<Job> Taken;
  for (unsigned Position : Chosen.set_bits())
    Taken.push_back(Candidates[Position]);
  return Taken;
}

} // namespace cutidy
