// Finds the newest GCC of this machine by its folders. It is never executed.
#pragma once

#include <string>

namespace cutidy {

struct InstalledGcc {
  /// Both are empty or 0 if there is no GCC.
  std::string IncludeFolder;
  unsigned Major = 0;
};

const InstalledGcc &installedGcc();

} // namespace cutidy
