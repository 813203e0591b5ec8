#pragma once

namespace cutidy {

/// What the analysis of one unit saw and did not see.
struct Coverage {
  unsigned Errors = 0;
};

} // namespace cutidy
