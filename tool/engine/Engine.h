// From paths and settings to findings: plan, analyse, search, solve, filter.
#pragma once

#include "tool/compile/Plan.h"
#include "tool/config/Configuration.h"
#include "tool/engine/Analyser.h"
#include "tool/engine/Outcome.h"
#include "llvm/Support/Error.h"
#include <memory>
#include <string>
#include <vector>

namespace cutidy {

/// Part \p Index, counted from 1, of \p Count.
struct Shard {
  unsigned Index = 1;
  unsigned Count = 1;
};

struct Request {
  /// As in PlanRequest.
  std::vector<std::string> Paths;
  std::string Root;
  /// What the command line sets, on top of each .cutidy.yaml.
  Preferences Overrides;
  /// 0 for one worker per core.
  unsigned Jobs = 0;
  Shard Part;
  bool UseCache = true;
  /// Empty for the user's cache folder.
  std::string CacheFolder;
  /// If false, every unit is parsed in full and from scratch.
  bool UseShortcuts = true;
  Observer Watch;
};

/// Holds the plan and the configuration, so that one engine serves many runs.
class Engine {
public:
  /// An error is one line that says what to do.
  static llvm::Expected<std::unique_ptr<Engine>> create(const Request &Asked);

  /// Reads the sources anew. A unit that fails is part of the outcome; an error
  /// is a fault in the configuration.
  /// \p Extra are reported on besides the plan's, and must outlive the outcome.
  llvm::Expected<Outcome> run(const Overlay &Unsaved = {},
                              llvm::ArrayRef<Unit> Extra = {});

  const Plan &plan() const { return Work; }
  Configuration &configuration() { return Config; }
  /// What holds at the project's root, the command line included.
  const Preferences &preferences() const { return Project; }
  Analyser &analyser() { return *Workers; }

private:
  Engine(const Request &Asked, llvm::StringRef Root)
      : Asked(Asked), Config(Asked.Overrides, Root) {}
  llvm::Error prepare(llvm::StringRef Root);
  llvm::Error assignJobs();

  Request Asked;
  Configuration Config;
  Preferences Project;
  Plan Work;
  /// The units to report on, and those to read only if they have an answer.
  std::vector<Job> Wanted;
  std::vector<Job> Reserve;
  std::unique_ptr<Analyser> Workers;
};

} // namespace cutidy
