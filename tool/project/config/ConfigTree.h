// Computes the configuration for each file of a project, from the .cutidy.yaml
// files above it and the command line.
#pragma once

#include "checks/model/AnalysisOptions.h"
#include "checks/model/Finding.h"
#include "tool/project/config/ConfigValues.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include <deque>
#include <set>
#include <string>
#include <vector>

namespace cutidy {

/// The configuration of one folder: the nearest .cutidy.yaml, with the command
/// line applied on top.
struct EffectiveConfig {
  ConfigValues Values;
  AnalysisOptions Analysis;

  struct Exclusion {
    std::string Glob;
    std::string Folder;
  };
  /// These come from every .cutidy.yaml above, even without `inherit`, so that
  /// a vendored project's own file cannot undo its exclusion.
  std::vector<Exclusion> Exclusions;

  bool excludes(llvm::StringRef File) const;
  /// Whether \p Found is to be reported: its check is enabled, and neither its
  /// file nor its callee is excluded.
  bool shouldReport(const Finding &Found) const;
};

/// Reads each .cutidy.yaml once, when it is first needed. Paths must be
/// absolute. The returned configurations live as long as this object.
class ConfigTree {
public:
  ConfigTree(ConfigValues CommandLine, llvm::StringRef Root);

  const std::string &root() const { return Root; }

  llvm::Expected<const EffectiveConfig &> ofFolder(llvm::StringRef Folder);
  llvm::Expected<const EffectiveConfig &> ofFile(llvm::StringRef File);
  /// Returns the remarks on the files that have been read so far.
  const std::set<std::string> &remarks() const { return Remarks; }

private:
  struct Layer {
    /// The values before the command line is applied.
    ConfigValues FromFiles;
    EffectiveConfig Effective;
  };
  llvm::Expected<const Layer *> layerOf(llvm::StringRef Folder);
  const Layer &addLayer(ConfigValues FromFiles,
                        std::vector<EffectiveConfig::Exclusion> Exclusions);

  ConfigValues CommandLine;
  std::string Root;
  std::set<std::string> Remarks;
  std::deque<Layer> Layers;
  llvm::StringMap<const Layer *> ByFolder;
};

} // namespace cutidy
