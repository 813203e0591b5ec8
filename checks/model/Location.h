#pragma once

#include <compare>
#include <string>

namespace cutidy {

/// A place in a file, which outlives the parse.
struct Location {
  /// Absolute, with symbolic links resolved, so that a file has one name.
  std::string File;
  /// Both count from 1; the column counts bytes.
  unsigned Line = 0;
  unsigned Column = 0;

  auto operator<=>(const Location &) const = default;
};

} // namespace cutidy
