// Records which launches and GPU calls of a unit were analysed, and why the
// others were not. It lets a report tell clean code from code that was never
// seen.
#pragma once

#include "checks/model/Location.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <string>
#include <vector>

namespace cutidy {

/// Whether a site was analysed. If units disagree about a site, the greatest
/// value wins.
enum class SiteState : uint8_t {
  /// It is in a branch of an #if that was not taken.
  Inactive,
  /// It is in active code, but a compiler error kept it from the analysis.
  Missed,
  Seen,
};

/// A launch, or a call to a GPU library that can fail.
struct Site {
  unsigned Line = 0;
  unsigned Column = 0;
  bool IsLaunch = false;
  SiteState State = SiteState::Seen;
  /// For an inactive site, this is an index in UnitCoverage::Guards.
  unsigned Guard = 0;
};

struct FileSites {
  /// The path, in the form of Location::File.
  std::string File;
  std::vector<Site> Sites;
};

/// The directive that makes a branch inactive.
struct BranchGuard {
  /// For messages: "#ifdef GPU", or "the #else of #ifdef NDEBUG".
  std::string Directive;
  /// The flag that would make the branch active, such as "-DGPU". Empty if no
  /// single flag does.
  std::string Flag;

  auto operator<=>(const BranchGuard &) const = default;
};

struct CompilerError {
  Location Where;
  std::string Message;

  /// Returns the first name that the message quotes, or "".
  llvm::StringRef quotedName() const {
    return llvm::StringRef(Message).split('\'').second.split('\'').first;
  }
};

struct UnitCoverage {
  /// The number of compiler errors. FirstErrors holds the first thousand, and
  /// later ones about a check's name.
  unsigned Errors = 0;
  std::vector<CompilerError> FirstErrors;
  /// The headers that were not found, as they are written in the #include.
  std::vector<std::string> MissingHeaders;
  /// The titles of the libraries that were analysed without their headers.
  std::vector<std::string> AssumedLibraries;
  /// The project's files that have sites.
  std::vector<FileSites> Files;
  std::vector<BranchGuard> Guards;
};

} // namespace cutidy
