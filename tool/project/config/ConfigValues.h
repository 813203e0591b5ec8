#pragma once

#include "checks/model/AnalysisOptions.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>
#include <vector>

namespace cutidy {

/// What both the command line and a .cutidy.yaml can set. Empty means unset.
struct ConfigValues {
  /// Globs, one each, applied in order on top of the defaults.
  std::vector<std::string> Checks;
  std::vector<std::string> Exclude;
  std::vector<std::string> IgnoreCalls;
  std::vector<std::string> ExtraFlags;
  std::vector<std::string> StatusTypes;
  std::vector<std::string> LaunchChecks;
  /// From files only. For one library, the last entry holds.
  std::vector<NamedChecks> FixWith;
  /// "check" or "report".
  std::string FixMode;
  std::string RuntimeInclude;
  /// The remaining paths are absolute.
  std::string RuntimeHeader;
  std::string Baseline;
  std::string Database;
  std::string ToolkitPath;
  /// For one unit, in seconds and megabytes; 0 for no limit.
  std::optional<unsigned> TimeLimit;
  std::optional<unsigned> MemoryLimit;

  /// Appends the lists of \p Later and takes over whatever else it sets.
  void add(const ConfigValues &Later);
};

/// One field of ConfigValues, under the name of its key and of its option.
struct ConfigKey {
  llvm::StringRef Name;
  /// Whether a file may give it several values.
  bool IsList = false;
  /// Checks and stores one value. Relative paths start at \p Folder.
  llvm::Error (*Set)(ConfigValues &To, llvm::StringRef Value,
                     llvm::StringRef Folder);
};

llvm::ArrayRef<ConfigKey> allConfigKeys();
/// Null for an unknown name.
const ConfigKey *findConfigKey(llvm::StringRef Name);

} // namespace cutidy
