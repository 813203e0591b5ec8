// Analyses a header under its own settings, where these differ from those of
// the unit that includes it. That takes a second parse of the unit.
#pragma once

#include "tool/engine/RunResult.h"
#include "tool/engine/UnitScheduler.h"
#include "tool/project/config/ConfigTree.h"

namespace cutidy {

class HeaderSettings {
public:
  explicit HeaderSettings(ConfigTree &Config) : Config(Config) {}

  /// Returns the jobs that report on such headers of the units in \p Run, and
  /// takes the findings in those headers from these units.
  llvm::Expected<std::vector<Job>> takeOver(RunResult &Run);

private:
  ConfigTree &Config;
  /// The jobs' units, by their own encoding, so that runs can share them.
  llvm::StringMap<TranslationUnit> Units;
};

} // namespace cutidy
