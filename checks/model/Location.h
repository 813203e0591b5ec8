// A source location that needs no SourceManager, and so can outlive the parse,
// be cached and be compared across units.
#pragma once

#include <compare>
#include <string>

namespace cutidy {

struct Location {
  /// The path is absolute and has its symbolic links resolved, so that each
  /// file has only one name.
  std::string File;
  /// Both count from 1; the column counts bytes.
  unsigned Line = 0;
  unsigned Column = 0;

  auto operator<=>(const Location &) const = default;
};

} // namespace cutidy
