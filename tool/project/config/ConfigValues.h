// Defines the values that both the command line and a .cutidy.yaml can set, and
// the table of keys through which both set them.
#pragma once

#include "checks/model/AnalysisOptions.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>
#include <vector>

namespace cutidy {

/// An empty member is unset.
struct ConfigValues {
  /// Each element is one glob. They are applied in order to the default checks.
  std::vector<std::string> Checks;
  std::vector<std::string> Exclude;
  std::vector<std::string> IgnoreCalls;
  std::vector<std::string> ExtraFlags;
  std::vector<std::string> StatusTypes;
  std::vector<std::string> LaunchChecks;
  /// Each element is the flags of one configuration.
  std::vector<std::vector<std::string>> Configurations;
  /// Only a file can set this. The last entry for a library wins.
  std::vector<NamedChecks> FixWith;
  /// This is "check" or "report".
  std::string FixMode;
  std::string RuntimeInclude;
  /// The remaining paths are absolute.
  /// A path, "brief" for a brief copy in the usual place, or "none" if no fix
  /// may use the runtime header.
  std::string RuntimeHeader;
  std::string Baseline;
  std::string Database;
  std::string ToolkitPath;
  /// The limits for one unit, in seconds and megabytes. 0 means no limit.
  std::optional<unsigned> TimeLimit;
  std::optional<unsigned> MemoryLimit;

  bool hasRuntimeHeaderPath() const { return RuntimeHeader.starts_with('/'); }
  /// Appends the lists of \p Later, and lets its other values override these.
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
/// Returns null if there is no such key.
const ConfigKey *findConfigKey(llvm::StringRef Name);

} // namespace cutidy
