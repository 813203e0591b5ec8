// From the paths that the user named to the units to analyse.
#pragma once

#include "tool/project/TranslationUnit.h"
#include "llvm/Support/Error.h"
#include <functional>
#include <string>
#include <vector>

namespace cutidy {

struct PlanRequest {
  /// Files and folders. Empty: the whole database if one is named, else ".".
  std::vector<std::string> Paths;
  /// -p: a file or a folder.
  std::string Database;
  /// After `--` and from the configuration; in nvcc's or Clang's spelling.
  std::vector<std::string> ExtraFlags;
  /// --cuda-path.
  std::string ToolkitPath;
  /// --root.
  std::string Root;
  /// With no database, a real folder whose sources make up Plan::OtherUnits.
  std::string SearchFolder;
};

struct Plan {
  /// The project's root; absolute, with symbolic links resolved.
  std::string Root;
  /// The database in use, if any.
  std::string Database;
  /// The units that the paths ask for; sorted.
  std::vector<TranslationUnit> Units;
  /// The rest of the database, where callers and callees are looked for.
  std::vector<TranslationUnit> OtherUnits;
  /// For the summary: stale entries and the like.
  std::vector<std::string> Remarks;
  unsigned ConfigurationCount = 1;
  /// Makes a unit for a source that the plan lacks, such as a deleted one. The
  /// scanner has to see the file.
  std::function<TranslationUnit(llvm::StringRef File)> InferUnit;
};

/// The project's root, as docs/usage.md defines it.
llvm::Expected<std::string> findRoot(const PlanRequest &Request);

/// \p Scanner must outlive the plan. An error is one line that says what to do.
llvm::Expected<Plan> makePlan(const PlanRequest &Request,
                              DependencyScanner &Scanner);

} // namespace cutidy
