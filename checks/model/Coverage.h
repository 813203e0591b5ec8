// What the analysis of one unit saw, and what it did not.
#pragma once

#include "checks/model/Location.h"
#include <cstdint>
#include <string>
#include <vector>

namespace cutidy {

/// Where units differ about a site, the later value holds.
enum class SiteState : uint8_t {
  /// In a branch of #if that was not taken.
  Inactive,
  /// In active code that a compiler error kept from the analysis.
  Missed,
  Seen,
};

/// A launch, or a call to a GPU library that can fail.
struct Site {
  unsigned Line = 0;
  unsigned Column = 0;
  bool IsLaunch = false;
  SiteState State = SiteState::Seen;
  /// If it is inactive: an index in UnitCoverage::Guards.
  unsigned Guard = 0;
};

struct FileSites {
  /// As in Location.
  std::string File;
  std::vector<Site> Sites;
};

/// The directive that keeps a branch out.
struct BranchGuard {
  /// "#ifdef GPU", "the #else of #ifdef NDEBUG".
  std::string Directive;
  /// The flag that would let the branch in, if that is plain: "-DGPU".
  std::string Flag;

  auto operator<=>(const BranchGuard &) const = default;
};

struct CompilerError {
  Location Where;
  std::string Message;
};

struct UnitCoverage {
  /// How many errors the compiler gave, and the first thousand.
  unsigned Errors = 0;
  std::vector<CompilerError> FirstErrors;
  /// As they are written in #include.
  std::vector<std::string> MissingHeaders;
  /// The project's files that have sites.
  std::vector<FileSites> Files;
  std::vector<BranchGuard> Guards;
};

} // namespace cutidy
