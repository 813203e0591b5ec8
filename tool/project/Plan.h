// Turns the paths that the user named into the translation units to analyse,
// each with its compile command. Fill in a PlanRequest and call makePlan().
#pragma once

#include "tool/project/TranslationUnit.h"
#include "tool/scan/DependencyScanner.h"
#include "llvm/Support/Error.h"
#include <functional>
#include <string>
#include <vector>

namespace cutidy {

struct PlanRequest {
  /// The files and folders to analyse. If there are none, it is the whole
  /// database if one is named, and the working directory otherwise.
  std::vector<std::string> Paths;
  /// The value of -p, which is a file or a folder.
  std::string Database;
  /// The flags after `--` and from .cutidy.yaml, in nvcc's or Clang's spelling.
  std::vector<std::string> ExtraFlags;
  /// The value of --cuda-path.
  std::string ToolkitPath;
  /// The value of --root.
  std::string Root;
  /// If there is no database, the sources in this folder are added to
  /// Plan::OtherUnits. It must be a real path.
  std::string SearchFolder;
};

struct Plan {
  /// The project's root, as an absolute path with symbolic links resolved.
  std::string Root;
  /// The database in use, if any.
  std::string Database;
  /// The units that cover the requested paths, sorted by file.
  std::vector<TranslationUnit> Units;
  /// The project's other units, in which callers and callees are looked for.
  std::vector<TranslationUnit> OtherUnits;
  /// Remarks for the summary, such as that stale entries were skipped.
  std::vector<std::string> Remarks;
  unsigned ConfigurationCount = 1;
  /// Makes a unit for a source that the plan lacks, such as a deleted one. The
  /// file must exist in the scanner's file system.
  std::function<TranslationUnit(llvm::StringRef File)> InferUnit;
};

/// Returns the project's root, as docs/usage.md defines it.
llvm::Expected<std::string> findRoot(const PlanRequest &Request);

/// \p Scanner must outlive the plan. An error is one line that says what to do.
llvm::Expected<Plan> makePlan(const PlanRequest &Request,
                              DependencyScanner &Scanner);

} // namespace cutidy
