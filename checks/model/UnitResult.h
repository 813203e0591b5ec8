// The result of analysing one translation unit. It is plain data that depends
// on no other unit, so a worker process can send it and the cache can store it.
#pragma once

#include "checks/model/Coverage.h"
#include "checks/model/Finding.h"
#include "checks/model/FunctionFacts.h"
#include <cstdint>
#include <string>
#include <vector>

namespace cutidy {

/// A file as the parser read it.
struct InputFile {
  /// The path, in the form of Location::File.
  std::string Path;
  /// The xxh3 hash of the bytes on disk or in the editor, before any repair.
  uint64_t Hash = 0;
  bool IsSystem = false;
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
  /// The places in the bodies of macros that must not be mended, because some
  /// use of the macro is right as it is, or is silenced.
  std::vector<Location> SoundMacroSites;
};

} // namespace cutidy
