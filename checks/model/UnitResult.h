// The result of analysing one translation unit. It is plain data that depends
// on no other unit, so a worker process can send it and the cache can store it.
#pragma once

#include "checks/model/Coverage.h"
#include "checks/model/Finding.h"
#include "checks/model/FunctionFacts.h"
#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cutidy {

/// A file as the parser read it.
struct InputFile {
  /// The path, in the form of Location::File.
  std::string Path;
  /// The xxh3 hash of the bytes on disk or in the editor, before any repair.
  uint64_t Hash = 0;
  bool IsSystem = false;
  /// The offsets of its definitions of function-like macros that the unit never
  /// expands or defines again. A change to one can't matter to the unit.
  std::vector<unsigned> UnusedMacros;
};

/// What a unit is to the rest of the program. The driver tells this from the
/// compile database and the unit's text, so it is known before any parse.
struct UnitRole {
  enum Membership : uint8_t {
    InBuild,
    /// There is no compile database, or it may lack the unit by mistake.
    MayBeInBuild,
    /// The build leaves the unit out, as it does another back end. Such a unit
    /// has no part in the build's indirect calls, and its definitions yield to
    /// those of the build.
    OutsideBuild,
  } Build = MayBeInBuild;
  bool HasGpuCode = true;
  /// See FolderGuesser::doubtsAbout().
  std::vector<std::string> DoubtfulFolders;

  bool isInBuild() const { return Build == InBuild; }
  bool isOutsideBuild() const { return Build == OutsideBuild; }
};

/// All that remains of a translation unit after its analysis.
struct UnitResult {
  /// The path of the main file, in the form of Location::File.
  std::string File;
  /// The candidate findings. The solver may still retract those with a claim.
  std::vector<Finding> Findings;
  UnitFacts Facts;
  UnitCoverage Coverage;
  std::vector<InputFile> Inputs;
  /// The checks that the project's code uses, which fixes follow.
  std::vector<UsedCheck> UsedChecks;
  /// The frameworks that it includes, as indices in knownFrameworks().
  std::vector<unsigned> Frameworks;
  /// The places in the bodies of macros that must not be mended, because some
  /// use of the macro is right as it is, or is silenced.
  std::vector<Location> SoundMacroSites;
  UnitRole Role;
  /// Whether it checks some launch whose grid may be empty.
  bool ChecksEmptyGrids = false;

  /// Returns null if the unit has not read that file.
  const InputFile *inputAt(std::string_view Path) const {
    auto Found = std::ranges::find(Inputs, Path, &InputFile::Path);
    return Found == Inputs.end() ? nullptr : &*Found;
  }
};

} // namespace cutidy
