// The settings that hold for each file of a project.
#pragma once

#include "checks/model/AnalysisOptions.h"
#include "checks/model/Finding.h"
#include "tool/project/config/ConfigValues.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include <deque>
#include <string>
#include <vector>

namespace cutidy {

/// What holds in a folder: the nearest .cutidy.yaml, then the command line.
struct EffectiveConfig {
  ConfigValues Values;
  AnalysisOptions Analysis;

  struct Exclusion {
    std::string Glob;
    std::string Folder;
  };
  /// Those of every file above count, so that a vendored project's own
  /// configuration can't bring it back in.
  std::vector<Exclusion> Exclusions;

  bool excludes(llvm::StringRef File) const;
  /// Whether the user wants to hear of \p Found.
  bool admits(const Finding &Found) const;
};

/// Reads each .cutidy.yaml once, when it is first needed. Paths are absolute.
/// The rules live as long as this object.
class ConfigTree {
public:
  ConfigTree(ConfigValues CommandLine, llvm::StringRef Root);

  llvm::Expected<const EffectiveConfig &> ofFolder(llvm::StringRef Folder);
  llvm::Expected<const EffectiveConfig &> ofFile(llvm::StringRef File);

private:
  struct Layer {
    /// Without the command line.
    ConfigValues FromFiles;
    EffectiveConfig Effective;
  };
  llvm::Expected<const Layer *> layerOf(llvm::StringRef Folder);
  const Layer &addLayer(ConfigValues FromFiles,
                        std::vector<EffectiveConfig::Exclusion> Exclusions);

  ConfigValues CommandLine;
  std::deque<Layer> Layers;
  llvm::StringMap<const Layer *> ByFolder;
};

} // namespace cutidy
