// The entry point for analysing a project. Engine::create() reads the
// configuration and plans what to parse. Each Engine::run() then analyses the
// requested units, parses the others that could change their findings, and
// returns the findings that stand.
#pragma once

#include "tool/engine/HeaderSettings.h"
#include "tool/engine/RunResult.h"
#include "tool/engine/UnitScheduler.h"
#include "tool/frontend/BuiltinHeaders.h"
#include "tool/project/Plan.h"
#include "tool/project/config/ConfigTree.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"
#include <memory>
#include <string>
#include <vector>

namespace cutidy {

class Engine;

/// Selects part \p Index of \p Count, counting from 1. \p Count is 0 in a run
/// without --shard.
struct Shard {
  unsigned Index = 0;
  unsigned Count = 0;
};

struct RunOptions {
  /// PlanRequest explains these four.
  std::vector<std::string> Paths;
  std::string Root;
  std::string SearchFolder;
  bool AllBranches = false;
  /// Whether to leave out the sources that git does not track.
  bool TrackedOnly = false;
  /// The values from the command line, which override each .cutidy.yaml.
  ConfigValues Overrides;
  /// The number of workers, or 0 for one per core.
  unsigned Jobs = 0;
  Shard Part;
  bool UseCache = true;
  /// If this is empty, the user's cache folder is used.
  std::string CacheFolder;
  unsigned CacheMegabytes = 2048;
  /// If false, every unit is parsed in full and from scratch.
  bool UseShortcuts = true;
  /// Whether the fixes will be applied or shown. Choosing them correctly can
  /// require more of the other units to be parsed.
  bool WillFix = false;
  /// Tells whether the fixes that need the runtime header will be left out. No
  /// unit is then parsed for their sake.
  std::function<bool(Engine &, const RunResult &)> RefusesHeader;
  ProgressObserver Observer;
  JobProvider Provider;
};

/// Holds the plan and the configuration, so that one engine serves many runs.
class Engine {
public:
  /// An error is one line that tells the user what to do.
  static llvm::Expected<std::unique_ptr<Engine>>
  create(const RunOptions &Options);

  /// Analyses the sources as they are now. A unit that fails is listed in the
  /// result, and only a fault in the configuration is an error.
  /// \p ExtraUnits are reported on in addition to those of the plan, and must
  /// outlive the result.
  llvm::Expected<RunResult>
  run(const Overlay &Unsaved = {},
      llvm::ArrayRef<TranslationUnit> ExtraUnits = {});

  /// Analyses the shard RunOptions::Part in order to fill the cache. The result
  /// has no findings, as those depend on the other shards.
  RunResult runShard();

  const Plan &plan() const { return RunPlan; }
  ConfigTree &configuration() { return Config; }
  /// Returns the settings for the project's root, including those from the
  /// command line.
  const ConfigValues &rootConfig() const { return RootConfig; }
  UnitScheduler &scheduler() { return *Scheduler; }

  /// Returns why no fix may change \p File, or "".
  llvm::StringRef whyNotToEdit(llvm::StringRef File);

  /// Makes the scanner read the sources again, with \p Unsaved in place of the
  /// files on disk.
  void rescan(const Overlay &Unsaved) {
    Scanner.restart(fileSystemWithBuiltins(Unsaved));
  }

private:
  Engine(const RunOptions &Options, llvm::StringRef Root)
      : Options(Options), Config(Options.Overrides, Root) {}
  llvm::Error prepare(llvm::StringRef Root);
  llvm::Error assignJobs();
  llvm::Expected<std::vector<Job>> addUnlistedUnits();
  llvm::Expected<Job> jobFor(const TranslationUnit &Input);
  bool isUntracked(llvm::StringRef File) const;
  bool isExcluded(llvm::StringRef File);
  bool hasStatusTypes(llvm::StringRef File);
  bool mayHaveFindings(const Job &UnitJob);
  /// Whether \p File is in a copy of another project that was not named.
  bool isVendored(llvm::StringRef File);
  void withholdUnwantedEdits(std::vector<Finding> &Findings);

  RunOptions Options;
  ConfigTree Config;
  HeaderSettings HeadersWithOwnSettings{Config};
  ConfigValues RootConfig;
  DependencyScanner Scanner{fileSystemWithBuiltins({})};
  Plan RunPlan;
  /// The real paths of RunOptions::Paths. A file that is named there is parsed
  /// even if it shows no sign of GPU code.
  llvm::StringSet<> NamedPaths;
  llvm::StringMap<bool> Vendored;
  /// This is empty without RunOptions::TrackedOnly.
  llvm::StringSet<> Untracked;
  /// The units to report on.
  std::vector<Job> Requested;
  /// The units that are parsed only if they may answer a cross-TU query.
  std::vector<Job> Candidates;
  std::unique_ptr<UnitScheduler> Scheduler;
};

} // namespace cutidy
