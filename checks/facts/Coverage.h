#pragma once

#include "checks/facts/Location.h"
#include <string>
#include <vector>

namespace cutidy {

struct CompilerError {
  Location Where;
  std::string Message;
};

/// What the analysis of one unit saw and did not see.
struct Coverage {
  unsigned Errors = 0;
  std::vector<CompilerError> FirstErrors;
};

} // namespace cutidy
