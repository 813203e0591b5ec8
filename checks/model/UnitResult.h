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
  /// As in Location.
  std::string Path;
  /// xxh3 of the bytes on disk (or in the editor), before any repair.
  uint64_t Hash = 0;
  bool IsSystem = false;
};

/// All that remains of a translation unit after its analysis.
struct UnitResult {
  /// The main file, as in Location.
  std::string File;
  /// Every finding that could stand.
  std::vector<Finding> Findings;
  UnitFacts Facts;
  UnitCoverage Coverage;
  std::vector<InputFile> Inputs;
};

} // namespace cutidy
