#pragma once

#include "checks/facts/Finding.h"
#include <string>
#include <vector>

namespace cutidy {

/// What a run found, ready to be reported or fixed.
struct Outcome {
  std::string Root;
  /// Sorted by place, each once, with their fixes chosen.
  std::vector<Finding> Findings;
};

} // namespace cutidy
