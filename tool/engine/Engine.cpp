#include "tool/engine/Engine.h"
#include "checks/facts/Solver.h"
#include "tool/compile/Compatibility.h"
#include "tool/engine/Findings.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

namespace cutidy {

constexpr unsigned DefaultSeconds = 300;
constexpr unsigned DefaultMegabytes = 8192;

llvm::Expected<std::unique_ptr<Engine>> Engine::create(const Request &Asked) {
  llvm::Expected<std::string> Root =
      findRoot({.Paths = Asked.Paths,
                .Database = Asked.Overrides.Database,
                .Root = Asked.Root});
  if (!Root)
    return Root.takeError();
  std::unique_ptr<Engine> Made(new Engine(Asked, *Root));
  if (llvm::Error Problem = Made->prepare(*Root))
    return Problem;
  return Made;
}

llvm::Error Engine::prepare(llvm::StringRef Root) {
  llvm::Expected<const Rules &> AtRoot = Config.ofFolder(Root);
  if (!AtRoot)
    return AtRoot.takeError();
  Project = AtRoot->Values;
  // The user vouches for a header that guessed flags may not lead to.
  if (!Project.RuntimeInclude.empty())
    llvm::append_values(Project.ExtraFlags, "-idirafter",
                        (CompatibilityFolder + "/installed").str());
  // Only -p stands for the whole database.
  if (Asked.Paths.empty() && Asked.Overrides.Database.empty())
    Asked.Paths = {"."};

  if (llvm::Error Problem = makePlan({.Paths = Asked.Paths,
                                      .Database = Project.Database,
                                      .ExtraFlags = Project.ExtraFlags,
                                      .CudaPath = Project.CudaPath,
                                      .Root = Root.str()})
                                .moveInto(Work))
    return Problem;
  Workers = std::make_unique<Analyser>(AnalyserOptions{
      .Limits = {.Jobs = Asked.Jobs,
                 .Seconds = Project.TimeLimit.value_or(DefaultSeconds),
                 .Megabytes = Project.MemoryLimit.value_or(DefaultMegabytes)},
      .Watch = Asked.Watch});
  return assignJobs();
}

llvm::Error Engine::assignJobs() {
  for (const std::vector<Unit> *List : {&Work.Units, &Work.Others})
    for (const Unit &Input : *List) {
      llvm::Expected<const Rules &> Local = Config.ofFile(Input.File);
      if (!Local)
        return Local.takeError();
      bool IsWanted = List == &Work.Units && !Local->excludes(Input.File);
      (IsWanted ? Wanted : Reserve).push_back({&Input, &Local->Analysis});
    }

  if (Wanted.empty()) {
    // A commit hook names whatever files changed, excluded or not.
    if (Asked.Paths.empty() ||
        llvm::any_of(Asked.Paths, [](const std::string &Path) {
          return llvm::sys::fs::is_directory(Path);
        }))
      return llvm::createStringError(
          "every source file is excluded; see --exclude and .cutidy.yaml");
    Work.Remarks.emplace_back("every file named is excluded");
  } else if (llvm::all_of(Wanted, [](const Job &Next) {
               return Next.Options->Checks.empty();
             })) {
    return llvm::createStringError(
        "no check is enabled; --list-checks shows what there is");
  }
  return llvm::Error::success();
}

llvm::Expected<Outcome> Engine::run(const Overlay &Unsaved,
                                    llvm::ArrayRef<Unit> Extra) {
  std::vector<Job> Reported = Wanted;
  for (const Unit &Input : Extra) {
    llvm::Expected<const Rules &> Local = Config.ofFile(Input.File);
    if (!Local)
      return Local.takeError();
    Reported.push_back({&Input, &Local->Analysis});
  }
  Outcome Run{
      .Root = Work.Root, .Database = Work.Database, .Remarks = Work.Remarks};
  for (const std::vector<Job> *List : {&Reported, &Reserve}) {
    std::vector<JobResult> Results = Workers->run(*List, Unsaved);
    for (auto [Next, Done] : llvm::zip(*List, Results))
      if (Done.Failure.empty())
        Run.Units.push_back({Next.Input, Next.Options, std::move(Done.Result),
                             List == &Reported});
      else
        Run.Failures.push_back({Next.Input->File, Done.Failure});
  }

  std::vector<const UnitResult *> Results;
  for (const AnalysedUnit &Done : Run.Units)
    Results.push_back(&Done.Result);
  Solver Solved(Results,
                [&](const Question &) { return !Run.Failures.empty(); });
  if (llvm::Error Problem =
          collectFindings(Run.Units, Solved, Config,
                          [](const Finding &, const AnalysedUnit &From) {
                            return From.IsAsked;
                          })
              .moveInto(Run.Findings))
    return Problem;
  if (llvm::Error Problem = reviewCoverage(Run, Config))
    return Problem;
  return Run;
}

} // namespace cutidy
