// From paths and settings to findings: plan, analyse, search, solve, filter.
#pragma once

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

/// Part \p Index, counted from 1, of \p Count, which is 0 in an ordinary run.
struct Shard {
  unsigned Index = 0;
  unsigned Count = 0;
};

struct RunOptions {
  /// As in PlanRequest.
  std::vector<std::string> Paths;
  std::string Root;
  std::string SearchFolder;
  /// What the command line sets, on top of each .cutidy.yaml.
  ConfigValues Overrides;
  /// 0 for one worker per core.
  unsigned Jobs = 0;
  Shard Part;
  bool UseCache = true;
  /// Empty for the user's cache folder.
  std::string CacheFolder;
  unsigned CacheMegabytes = 2048;
  /// If false, every unit is parsed in full and from scratch.
  bool UseShortcuts = true;
  /// The fixes have to be final, which can take more of the other units.
  bool WillFix = false;
  ProgressObserver Observer;
  JobProvider Provide;
};

/// Holds the plan and the configuration, so that one engine serves many runs.
class Engine {
public:
  /// An error is one line that says what to do.
  static llvm::Expected<std::unique_ptr<Engine>>
  create(const RunOptions &Asked);

  /// Reads the sources anew. A unit that fails is part of the outcome; an error
  /// is a fault in the configuration.
  /// \p Extra are reported on besides the plan's, and must outlive the outcome.
  llvm::Expected<RunResult> run(const Overlay &Unsaved = {},
                                llvm::ArrayRef<TranslationUnit> Extra = {});

  /// Puts the results of RunOptions::Part into the cache. The outcome has no
  /// findings, as those depend on the other parts.
  RunResult runShard();

  const Plan &plan() const { return Work; }
  ConfigTree &configuration() { return Config; }
  /// What holds at the project's root, the command line included.
  const ConfigValues &rootConfig() const { return Project; }
  UnitScheduler &scheduler() { return *Workers; }

  /// Makes the scanner read the sources anew, with \p Unsaved in front of them.
  void rescan(const Overlay &Unsaved) {
    Scanner.restart(fileSystemWithBuiltins(Unsaved));
  }

private:
  Engine(const RunOptions &Asked, llvm::StringRef Root)
      : Asked(Asked), Config(Asked.Overrides, Root) {}
  llvm::Error prepare(llvm::StringRef Root);
  llvm::Error assignJobs();
  bool mayHaveFindings(const Job &Next);

  RunOptions Asked;
  ConfigTree Config;
  ConfigValues Project;
  DependencyScanner Scanner{fileSystemWithBuiltins({})};
  Plan Work;
  /// The paths given. A file among them is parsed whatever it holds.
  llvm::StringSet<> Named;
  /// The units to report on, and those to read only if they have an answer.
  std::vector<Job> Wanted;
  std::vector<Job> Candidates;
  std::unique_ptr<UnitScheduler> Workers;
};

} // namespace cutidy
