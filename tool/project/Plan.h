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
  /// The real path of the folder in which to look for callers. By default it is
  /// the project's root.
  std::string SearchFolder;
  /// The sets of flags under `configurations:`.
  std::vector<std::vector<std::string>> Configurations;
  bool AllBranches = false;
  /// Tells whether the configuration excludes a file.
  std::function<bool(llvm::StringRef)> IsExcluded;
  /// Tells whether a file has `status-types`, whose calls no scan can find.
  std::function<bool(llvm::StringRef)> HasStatusTypes;
};

struct Plan {
  /// The project's root, as an absolute path with symbolic links resolved.
  std::string Root;
  /// The database in use, if any.
  std::string Database;
  /// The units that cover the requested paths, sorted by file.
  UnitList Units;
  /// The project's other units, in which callers and callees are looked for.
  UnitList OtherUnits;
  /// Remarks for the summary, such as that stale entries were skipped.
  std::vector<std::string> Remarks;
  /// The sources in the GPU dialect that are not analysed, because only the
  /// database was asked for and it omits them.
  std::vector<std::string> Omitted;
  /// The files in the requested folders that a tool such as hipify generated.
  /// They are analysed only if they are named, included or in the database.
  std::vector<std::string> Translated;
  /// If it is set, this appends to OtherUnits the rest of the units that a run
  /// over the whole project has. That reads every source, so it is put off
  /// until the units are needed.
  std::function<void(Plan &)> AddUnlistedUnits;
  /// Makes a unit for a source that the plan lacks, such as a deleted one. The
  /// file must exist in the scanner's file system.
  std::function<TranslationUnit(llvm::StringRef File)> InferUnit;
  /// Returns a unit as it is built for each other platform that its code has a
  /// branch for, or nothing if there is a branch that cannot be turned on.
  std::function<std::optional<UnitList>(const TranslationUnit &)> PortsOf;
};

/// Returns the project's root, as docs/usage.md defines it.
llvm::Expected<std::string> findRoot(const PlanRequest &Request);

/// Whether a file in \p Folder marks it as a project's root.
bool isMarkedAsRoot(llvm::StringRef Folder);

/// \p Scanner must outlive the plan. An error is one line that says what to do.
llvm::Expected<Plan> makePlan(const PlanRequest &Request,
                              DependencyScanner &Scanner);

} // namespace cutidy
