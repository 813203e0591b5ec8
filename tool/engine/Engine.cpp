#include "tool/engine/Engine.h"
#include "tool/engine/CollectFindings.h"
#include "tool/engine/CrossTUDriver.h"
#include "tool/engine/PlanRemarks.h"
#include "tool/frontend/BuiltinHeaders.h"
#include "tool/project/Vendored.h"
#include "tool/scan/SearchPath.h"
#include "tool/support/Files.h"
#include "tool/support/Git.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"
#include <optional>

namespace cutidy {

constexpr unsigned DefaultSeconds = 300;
constexpr unsigned DefaultMegabytes = 8192;

static std::optional<CacheStore> cacheFor(const RunOptions &Options) {
  std::string Folder = Options.CacheFolder.empty()
                           ? CacheStore::defaultFolder()
                           : absolutePath(Options.CacheFolder);
  if (!Options.UseCache || !Options.UseShortcuts || Folder.empty())
    return std::nullopt;
  std::string Environment;
  // Results also depend on the built-in headers, some of which name the
  // installed GCC, and on the include paths in the environment.
  for (const auto &[Name, Header] : builtinHeaders())
    Environment += llvm::utostr(llvm::xxh3_64bits(Header));
  for (llvm::StringRef Name : IncludePathVariables)
    Environment += "\n" + llvm::sys::Process::GetEnv(Name).value_or("");
  return CacheStore(Folder, Options.CacheMegabytes, Environment);
}

llvm::Expected<std::unique_ptr<Engine>>
Engine::create(const RunOptions &Options) {
  llvm::Expected<std::string> Root =
      findRoot({.Paths = Options.Paths,
                .Database = Options.Overrides.Database,
                .Root = Options.Root});
  if (!Root)
    return Root.takeError();
  std::unique_ptr<Engine> Eng(new Engine(Options, *Root));
  if (llvm::Error Problem = Eng->prepare(*Root))
    return Problem;
  return Eng;
}

llvm::Error Engine::prepare(llvm::StringRef Root) {
  llvm::Expected<const EffectiveConfig &> RootFolderConfig =
      Config.ofFolder(Root);
  if (!RootFolderConfig)
    return RootFolderConfig.takeError();
  RootConfig = RootFolderConfig->Values;
  // With runtime-include, the user says that the runtime header is installed.
  // Guessed flags may not find it, so our own copy is the fallback.
  if (!RootConfig.RuntimeInclude.empty())
    llvm::append_values(RootConfig.ExtraFlags, "-idirafter",
                        (BuiltinFolder + "/installed").str());
  // Without paths, only an explicit -p selects the whole database.
  if (Options.Paths.empty() && Options.Overrides.Database.empty())
    Options.Paths = {"."};
  if (Options.TrackedOnly)
    if (llvm::Error Problem = untrackedFiles(Root).moveInto(Untracked))
      return llvm::createStringError("--tracked: " +
                                     llvm::toString(std::move(Problem)));

  if (llvm::Error Problem =
          makePlan({.Paths = Options.Paths,
                    .Database = RootConfig.Database,
                    .ExtraFlags = RootConfig.ExtraFlags,
                    .ToolkitPath = RootConfig.ToolkitPath,
                    .Root = Root.str(),
                    .SearchFolder = Options.SearchFolder,
                    .Configurations = RootConfig.Configurations,
                    .AllBranches = Options.AllBranches,
                    .IsExcluded = std::bind_front(&Engine::isExcluded, this),
                    .HasStatusTypes =
                        std::bind_front(&Engine::hasStatusTypes, this)},
                   Scanner)
              .moveInto(RunPlan))
    return Problem;
  Scheduler = std::make_unique<UnitScheduler>(
      SchedulerOptions{
          .Limits = {.Jobs = Options.Jobs,
                     .PerTask = {RootConfig.TimeLimit.value_or(DefaultSeconds),
                                 RootConfig.MemoryLimit.value_or(
                                     DefaultMegabytes)}},
          .Observer = Options.Observer,
          .Provider = Options.Provider,
          .Root = RunPlan.Root,
          .UseShortcuts = Options.UseShortcuts,
          .Cache = cacheFor(Options)},
      Scanner);
  for (const std::string &Path : Options.Paths)
    NamedPaths.insert(realPath(Path));
  return assignJobs();
}

bool Engine::isUntracked(llvm::StringRef File) const {
  while (!File.empty() && !Untracked.contains(File))
    File = llvm::sys::path::parent_path(File);
  return !File.empty();
}

/// A fault in the configuration is reported when the file's job is made.
bool Engine::isExcluded(llvm::StringRef File) {
  if (isUntracked(File))
    return true;
  llvm::Expected<const EffectiveConfig &> FileConfig = Config.ofFile(File);
  return !llvm::errorToBool(FileConfig.takeError()) &&
         FileConfig->excludes(File);
}

bool Engine::hasStatusTypes(llvm::StringRef File) {
  llvm::Expected<const EffectiveConfig &> FileConfig = Config.ofFile(File);
  return !llvm::errorToBool(FileConfig.takeError()) &&
         !FileConfig->Analysis.StatusTypes.empty();
}

llvm::Expected<Job> Engine::jobFor(const TranslationUnit &Input) {
  llvm::Expected<const EffectiveConfig &> FileConfig =
      Config.ofFile(Input.File);
  if (!FileConfig)
    return FileConfig.takeError();
  return Job{&Input, &FileConfig->Analysis};
}

/// Adds the rest of the project to the candidates, and returns the new ones.
llvm::Expected<std::vector<Job>> Engine::addUnlistedUnits() {
  size_t Before = RunPlan.OtherUnits.size();
  std::exchange(RunPlan.AddUnlistedUnits, nullptr)(RunPlan);
  std::vector<Job> Added;
  for (const TranslationUnit &Input :
       llvm::drop_begin(RunPlan.OtherUnits, Before))
    if (llvm::Error Problem = jobFor(Input).moveInto(Added.emplace_back()))
      return Problem;
  llvm::append_range(Candidates, Added);
  return Added;
}

/// Divides the units of the plan into Requested and Candidates.
llvm::Error Engine::assignJobs() {
  for (const UnitList *List : {&RunPlan.Units, &RunPlan.OtherUnits})
    for (const TranslationUnit &Input : *List) {
      bool IsRequested = List == &RunPlan.Units && !isExcluded(Input.File);
      if (llvm::Error Problem = jobFor(Input).moveInto(
              (IsRequested ? Requested : Candidates).emplace_back()))
        return Problem;
    }

  if (Requested.empty()) {
    // It is no error if all paths are excluded files, since a commit hook
    // passes whichever files have changed.
    if (Options.Paths.empty() ||
        llvm::any_of(Options.Paths, [](const std::string &Path) {
          return llvm::sys::fs::is_directory(Path);
        }))
      return llvm::createStringError(
          Untracked.empty()
              ? "every source file is excluded; see --exclude and .cutidy.yaml"
              : "every source file is excluded or untracked; see --tracked, "
                "--exclude and .cutidy.yaml");
    RunPlan.Remarks.emplace_back("every file named is excluded");
  } else if (llvm::all_of(Requested, [](const Job &UnitJob) {
               return UnitJob.Options->Checks.empty();
             })) {
    return llvm::createStringError(
        "no check is enabled; --list-checks shows what there is");
  }
  return llvm::Error::success();
}

bool Engine::mayHaveFindings(const Job &UnitJob) {
  if (!Options.UseShortcuts || NamedPaths.contains(UnitJob.Input->File) ||
      !UnitJob.Options->StatusTypes.empty() ||
      UnitJob.Input->Command.isGpuLanguage())
    return true;
  const DependencyScan &Scan = Scanner.scan(UnitJob.Input->scanInput());
  // A header may have status types of its own.
  return Scan.mayHaveGpuCode() ||
         llvm::any_of(Scan.Files, [&](const ScannedInclude &Included) {
           llvm::Expected<const EffectiveConfig &> Own =
               Config.ofFile(Included.File->Path);
           return llvm::errorToBool(Own.takeError()) ||
                  !Own->Analysis.StatusTypes.empty();
         });
}

bool Engine::isVendored(llvm::StringRef File) {
  auto [Known, IsNew] = Vendored.try_emplace(File);
  if (IsNew)
    Known->second =
        isUnnamed(vendoredPartOf(File, RunPlan.Root), NamedPaths.keys());
  return Known->second;
}

llvm::StringRef Engine::whyNotToEdit(llvm::StringRef File) {
  if (isVendored(File))
    return "it is in another project's code; name its path to fix it";
  return isExcluded(File) ? "it would change an excluded file" : "";
}

void Engine::withholdUnwantedEdits(std::vector<Finding> &Findings) {
  llvm::StringMap<llvm::StringRef> Reasons;
  for (Finding &Found : Findings) {
    if (!Found.Fixes.chosen())
      continue;
    auto [Why, IsNew] = Reasons.try_emplace(Found.fixedFile());
    if (IsNew)
      Why->second = whyNotToEdit(Why->first());
    if (!Why->second.empty())
      Found.Fixes = {.WhyNone = Why->second.str()};
  }
}

RunResult Engine::runShard() {
  RunResult Run{.Root = RunPlan.Root, .Database = RunPlan.Database};
  Overlay NoOverlay;
  rescan(NoOverlay);
  std::vector<Job> Jobs;
  for (size_t Index = Options.Part.Index - 1; Index < Requested.size();
       Index += Options.Part.Count)
    if (mayHaveFindings(Requested[Index]))
      Jobs.push_back(Requested[Index]);
  CrossTUDriver(*Scheduler, NoOverlay, Run)
      .analyse(Jobs, /*AreRequested=*/true);
  llvm::sort(Run.Failures);
  return Run;
}

llvm::Expected<RunResult>
Engine::run(const Overlay &Unsaved,
            llvm::ArrayRef<TranslationUnit> ExtraUnits) {
  RunResult Run{.Root = RunPlan.Root,
                .Database = RunPlan.Database,
                .Remarks = RunPlan.Remarks};
  rescan(Unsaved);
  auto Exists = [&](const Job &UnitJob) {
    return !Unsaved.Hidden.contains(UnitJob.Input->File) &&
           !Unsaved.Links.contains(UnitJob.Input->File) &&
           !isUntracked(UnitJob.Input->File);
  };
  std::vector<Job> Reported, Unreported = Candidates;
  for (const Job &UnitJob : llvm::make_filter_range(Requested, Exists)) {
    bool MayHaveFindings = mayHaveFindings(UnitJob);
    (MayHaveFindings ? Reported : Unreported).push_back(UnitJob);
    if (!MayHaveFindings)
      Run.Skipped.push_back(UnitJob.Input->File);
  }
  for (const TranslationUnit &Input : ExtraUnits)
    if (llvm::Error Problem = jobFor(Input).moveInto(Reported.emplace_back()))
      return Problem;

  CrossTUDriver Driver(*Scheduler, Unsaved, Run);
  Driver.analyse(Reported, /*AreRequested=*/true);
  if (llvm::Error Problem =
          HeadersWithOwnSettings.takeOver(Run).moveInto(Reported))
    return Problem;
  Driver.analyse(Reported, /*AreRequested=*/true);

  for (AnalysedUnit &Unit : Run.Units)
    for (UsedCheck &Check : Unit.Result.UsedChecks)
      Check.IsVendored = Check.Count && isVendored(Check.Function.File);

  // A run over the whole project has few candidates, so its report can afford
  // to show the final fixes too.
  bool ChoosesFixes = Options.WillFix ||
                      (RunPlan.OtherUnits.empty() && !RunPlan.AddUnlistedUnits);
  // A fix in a header is verified in every unit that includes it.
  if (RunPlan.AddUnlistedUnits &&
      (Options.WillFix || Driver.needsOtherUnits(ChoosesFixes))) {
    llvm::Expected<std::vector<Job>> Added = addUnlistedUnits();
    if (!Added)
      return Added.takeError();
    llvm::append_range(Unreported, *Added);
  }
  llvm::erase_if(Unreported, std::not_fn(Exists));
  if (Options.UseShortcuts)
    Driver.analyseCandidates(std::move(Unreported), ChoosesFixes, [&] {
      return Options.RefusesHeader && Options.RefusesHeader(*this, Run);
    });
  else
    Driver.analyse(Unreported, /*AreRequested=*/false);

  if (llvm::Error Problem =
          collectFindings(Driver.solved(), Config,
                          [&](const Finding &, const AnalysedUnit &Unit) {
                            return Unit.IsRequested ||
                                   llvm::is_contained(Run.Skipped,
                                                      Unit.Input->File);
                          })
              .moveInto(Run.Findings))
    return Problem;
  withholdUnwantedEdits(Run.Findings);
  if (llvm::Error Problem = summariseCoverage(Run, Config))
    return Problem;
  remarkOnPlan(RunPlan, std::bind_front(&Engine::isExcluded, this), Scanner,
               Run);
  llvm::append_range(Run.Remarks, Config.remarks());
  if (CacheStore *Cache = Scheduler->cache()) {
    Cache->trim();
    if (!Cache->problem().empty())
      Run.Remarks.push_back(Cache->problem());
  }
  return Run;
}

} // namespace cutidy
