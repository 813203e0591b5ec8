#include "tool/engine/Engine.h"
#include "tool/engine/CollectFindings.h"
#include "tool/engine/CrossTUDriver.h"
#include "tool/frontend/BuiltinHeaders.h"
#include "tool/scan/SearchPath.h"
#include "tool/support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"

namespace cutidy {

constexpr unsigned DefaultSeconds = 300;
constexpr unsigned DefaultMegabytes = 8192;

static std::optional<CacheStore> cacheFor(const RunOptions &Asked) {
  std::string Folder = Asked.CacheFolder.empty()
                           ? CacheStore::usualFolder()
                           : absolutePath(Asked.CacheFolder);
  if (!Asked.UseCache || !Asked.UseShortcuts || Folder.empty())
    return std::nullopt;
  std::string Environment;
  // Some built-in headers name the GCC that is installed.
  for (const auto &[Name, Header] : builtinHeaders())
    Environment += llvm::utostr(llvm::xxh3_64bits(Header));
  for (llvm::StringRef Name : IncludePathVariables)
    Environment += "\n" + llvm::sys::Process::GetEnv(Name).value_or("");
  return CacheStore(Folder, Asked.CacheMegabytes, Environment);
}

llvm::Expected<std::unique_ptr<Engine>>
Engine::create(const RunOptions &Asked) {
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
  llvm::Expected<const EffectiveConfig &> AtRoot = Config.ofFolder(Root);
  if (!AtRoot)
    return AtRoot.takeError();
  Project = AtRoot->Values;
  // The user vouches for a header that guessed flags may not lead to.
  if (!Project.RuntimeInclude.empty())
    llvm::append_values(Project.ExtraFlags, "-idirafter",
                        (BuiltinFolder + "/installed").str());
  // Only -p stands for the whole database.
  if (Asked.Paths.empty() && Asked.Overrides.Database.empty())
    Asked.Paths = {"."};

  if (llvm::Error Problem = makePlan({.Paths = Asked.Paths,
                                      .Database = Project.Database,
                                      .ExtraFlags = Project.ExtraFlags,
                                      .ToolkitPath = Project.ToolkitPath,
                                      .Root = Root.str(),
                                      .SearchFolder = Asked.SearchFolder},
                                     Scanner)
                                .moveInto(Work))
    return Problem;
  Workers = std::make_unique<UnitScheduler>(
      SchedulerOptions{
          .Limits = {.Jobs = Asked.Jobs,
                     .PerTask = {Project.TimeLimit.value_or(DefaultSeconds),
                                 Project.MemoryLimit.value_or(
                                     DefaultMegabytes)}},
          .Observer = Asked.Observer,
          .Provide = Asked.Provide,
          .Root = Work.Root,
          .UseShortcuts = Asked.UseShortcuts,
          .Cache = cacheFor(Asked)},
      Scanner);
  for (const std::string &Path : Asked.Paths)
    Named.insert(realPath(Path));
  return assignJobs();
}

llvm::Error Engine::assignJobs() {
  for (const std::vector<TranslationUnit> *List :
       {&Work.Units, &Work.OtherUnits})
    for (const TranslationUnit &Input : *List) {
      llvm::Expected<const EffectiveConfig &> Local = Config.ofFile(Input.File);
      if (!Local)
        return Local.takeError();
      bool IsWanted = List == &Work.Units && !Local->excludes(Input.File);
      (IsWanted ? Wanted : Candidates).push_back({&Input, &Local->Analysis});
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

bool Engine::mayHaveFindings(const Job &Next) {
  if (!Asked.UseShortcuts || Named.contains(Next.Input->File) ||
      !Next.Options->StatusTypes.empty() || Next.Input->Command.isGpuLanguage())
    return true;
  return Scanner.scan(Next.Input->scanInput()).mayHaveGpuCode();
}

RunResult Engine::runShard() {
  RunResult Run{.Root = Work.Root, .Database = Work.Database};
  Overlay Saved;
  rescan(Saved);
  std::vector<Job> Part;
  for (size_t At = Asked.Part.Index - 1; At < Wanted.size();
       At += Asked.Part.Count)
    if (mayHaveFindings(Wanted[At]))
      Part.push_back(Wanted[At]);
  CrossTUDriver(*Workers, Saved, Run).analyse(Part, /*AreRequested=*/true);
  llvm::sort(Run.Failures);
  return Run;
}

llvm::Expected<RunResult> Engine::run(const Overlay &Unsaved,
                                      llvm::ArrayRef<TranslationUnit> Extra) {
  RunResult Run{
      .Root = Work.Root, .Database = Work.Database, .Remarks = Work.Remarks};
  rescan(Unsaved);
  std::vector<Job> Reported, Rest = Candidates;
  for (const Job &Next : Wanted) {
    bool Matters = mayHaveFindings(Next);
    (Matters ? Reported : Rest).push_back(Next);
    if (!Matters)
      Run.Skipped.push_back(Next.Input->File);
  }
  for (const TranslationUnit &Input : Extra) {
    llvm::Expected<const EffectiveConfig &> Local = Config.ofFile(Input.File);
    if (!Local)
      return Local.takeError();
    Reported.push_back({&Input, &Local->Analysis});
  }

  CrossTUDriver Driver(*Workers, Unsaved, Run);
  Driver.analyse(Reported, /*AreRequested=*/true);
  if (Asked.UseShortcuts)
    Driver.analyseCandidates(std::move(Rest),
                             Asked.WillFix || Work.OtherUnits.empty());
  else
    Driver.analyse(Rest, /*AreRequested=*/false);

  if (llvm::Error Problem =
          collectFindings(Driver.solved(), Config,
                          [](const Finding &, const AnalysedUnit &From) {
                            return From.IsRequested;
                          })
              .moveInto(Run.Findings))
    return Problem;
  if (llvm::Error Problem = reviewCoverage(Run, Config))
    return Problem;
  if (const CacheStore *Cache = Workers->cache();
      Cache && !Cache->problem().empty())
    Run.Remarks.push_back(Cache->problem());
  return Run;
}

} // namespace cutidy
