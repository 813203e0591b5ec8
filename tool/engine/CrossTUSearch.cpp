#include "tool/engine/CrossTUSearch.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

namespace cutidy {

UnitRole roleOf(const Job &UnitJob, DependencyScanner &Scanner) {
  const TranslationUnit &Input = *UnitJob.Input;
  UnitRole Role{Input.Origin == CommandOrigin::Database
                    ? UnitRole::InBuild
                    : UnitRole::MayBeInBuild};
  Role.DoubtfulFolders = Input.DoubtfulFolders;
  if (Input.Command.isGpuLanguage() || !UnitJob.Options->StatusTypes.empty())
    return Role;
  const DependencyScan &Scan = Scanner.scan(Input.scanInput());
  Role.HasGpuCode = Scan.mayUseGpuNames();
  // A database often lacks GPU code by mistake.
  if (Input.Origin == CommandOrigin::Borrowed && !Scan.IncludesFramework &&
      !Scan.traits().HasSites)
    Role.Build = UnitRole::OutsideBuild;
  return Role;
}

CrossTUSearch::CrossTUSearch(UnitScheduler &Scheduler,
                             std::vector<Job> Candidates,
                             llvm::ArrayRef<std::string> SkippedFiles)
    : Scanner(Scheduler.scanner()), Cache(Scheduler.cache()),
      Candidates(std::move(Candidates)),
      Remaining(this->Candidates.size(), true) {
  llvm::StringSet<> Skipped(llvm::from_range, SkippedFiles);
  for (const Job &Candidate : this->Candidates)
    IsSkipped.push_back(Skipped.contains(Candidate.Input->File));
}

const IdentifierIndex &CrossTUSearch::index() {
  if (!Index)
    Index.emplace(llvm::map_to_vector(Candidates,
                                      [&](const Job &Candidate) {
                                        return &Scanner.scan(
                                            Candidate.Input->scanInput());
                                      }),
                  Cache);
  return *Index;
}

const CrossTUSearch::UnitKinds &CrossTUSearch::kinds() {
  if (Kinds)
    return *Kinds;
  Kinds.emplace();
  for (const Job &Candidate : Candidates) {
    const DependencyScan &Scan = Scanner.scan(Candidate.Input->scanInput());
    Kinds->WithFunctions.push_back(Scan.traits().MayHaveFunctions);
    Kinds->InCxx.push_back(Candidate.Input->Command.Source != Language::C);
    UnitRole Role = roleOf(Candidate, Scanner);
    Kinds->WithGpuCode.push_back(Role.HasGpuCode);
    Kinds->MayBeInBuild.push_back(!Role.isOutsideBuild());
  }
  return *Kinds;
}

size_t CrossTUSearch::countGpuUnits() {
  return (llvm::BitVector(Remaining) &= kinds().WithGpuCode).count();
}

bool CrossTUSearch::mayAnswer(const CrossTUQuery &Query) {
  return !Candidates.empty() && index().mayAnswer(Query).any();
}

/// Returns the remaining candidates that may answer \p Query.
llvm::BitVector
CrossTUSearch::mayAnswer(const CrossTUQuery &Query,
                         llvm::ArrayRef<llvm::StringRef> IgnoredFiles) {
  llvm::BitVector Matching = Remaining;
  if (Query.Among == CrossTUQuery::SkippedUnits)
    Matching &= IsSkipped;
  if (Matching.none())
    return Matching;
  if (Query.IsIndirect)
    Matching &= kinds().MayBeInBuild;
  if (Query.IsCalledByName)
    Matching &= index().mayAnswer(Query, IgnoredFiles);
  if (Query.HasCxxLinkage && Matching.any()) {
    CrossTUQuery Spelled = Query;
    Spelled.MayBePasted = false;
    Matching &= index().mayAnswer(Spelled, IgnoredFiles) |= kinds().InCxx;
  }
  if (!Query.Function.Class.empty() && Matching.any())
    Matching &= index().mayAnswer({.About = CrossTUQuery::Callers,
                                   .Function = {0, Query.Function.Class},
                                   .MayBePasted = Query.MayBePasted},
                                  llvm::StringRef(Query.IgnoredFile));
  if (Query.Among == CrossTUQuery::Programs && Matching.any())
    Matching &= index().mayAnswer({CrossTUQuery::Definition, {0, "main"}});
  if (Matching.any())
    Matching &= Query.Among == CrossTUQuery::GpuUnits ? kinds().WithGpuCode
                                                      : kinds().WithFunctions;
  return Matching;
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
    llvm::SmallVector<llvm::StringRef> Ignored = {Query.IgnoredFile};
    if (!WantsCallers)
      Ignored.append(Overriders[Query.Function.Name]);
    llvm::BitVector Matching = mayAnswer(Query, Ignored);
    if (Query.IsForBuild && Matching.any()) {
      (Postponed[Query.Function.Id] |= Matching).reset(kinds().MayBeInBuild);
      Matching &= kinds().MayBeInBuild;
    }
    if (Matching.any())
      Observer.trace(
          llvm::formatv("looking for {0} of '{1}' in {2} of {3} files",
                        WantsCallers ? "callers" : "the definition",
                        Query.Function.Name.empty() ? Query.Function.Class
                                                    : Query.Function.Name,
                        Matching.count(), Matching.size()));
    Chosen |= Matching;
  }
  if (Chosen.none() && !Postponed.empty()) {
    for (const AnalysedUnit &Unit : Analysed)
      for (const FunctionFacts &Function : Unit.Result.Facts.Functions)
        if (!Unit.Result.Role.isOutsideBuild() && Function.Self.Id)
          Postponed.erase(Function.Self.Id);
    for (const auto &[Id, Outside] : std::exchange(Postponed, {}))
      Chosen |= Outside;
  }
  return take(std::move(Chosen));
}

std::vector<Job> CrossTUSearch::take(llvm::BitVector Chosen) {
  Chosen &= Remaining;
  Remaining.reset(Chosen);
  return jobsOf(Chosen);
}

std::vector<Job> CrossTUSearch::jobsOf(const llvm::BitVector &Chosen) const {
  std::vector<Job> Jobs;
  for (unsigned Position : Chosen.set_bits())
    Jobs.push_back(Candidates[Position]);
  return Jobs;
}

} // namespace cutidy
