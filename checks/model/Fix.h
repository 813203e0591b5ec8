#pragma once

#include "checks/model/FunctionFacts.h"
#include <cstdint>
#include <string>
#include <vector>

namespace cutidy {

/// Replaces bytes of the file that the finding stands in.
struct Edit {
  unsigned Offset = 0;
  unsigned Length = 0;
  std::string Text;

  auto operator<=>(const Edit &) const = default;
};

/// Where a fix gets its check from, the most wanted first.
enum class CheckSource : uint8_t {
  Configuration,
  ProjectLaunchCheck,
  ProjectCallCheck,
  RuntimeHeader,
};

struct Fix {
  /// For people: "wrap the call in CUDA_CHECK".
  std::string Description;
  /// Sorted, and never overlapping.
  std::vector<Edit> Edits;
  /// The macro or function that checks.
  std::string CheckName;
  CheckSource Source = CheckSource::RuntimeHeader;
  /// On a failure the check may exit, throw, return or jump.
  bool IsFatal = false;
  /// It is a check of the last error that follows a launch.
  bool ChecksLaunch = false;
  /// Functions of other units that get the failure, and may make it fatal.
  std::vector<Symbol> Handlers;
  /// Nothing else shows that it is a check: one of Handlers has to stop.
  bool NeedsStoppingHandler = false;
  /// The file has yet to include cutidy/check.h.
  bool NeedsRuntimeHeader = false;
  /// Or the header that the configuration names for the check.
  std::string NeedsHeader;

  bool operator==(const Fix &) const = default;
};

/// The ways to mend one finding.
struct FixCandidates {
  /// Once the fixes are chosen, the first is the one to show and apply.
  std::vector<Fix> Candidates;
  /// Why there is no candidate: "the call is in the body of a macro".
  std::string WhyNone;
  /// Functions defined in other units on which the choice depends.
  std::vector<Symbol> Handlers;
  /// The place, such as a destructor, allows no fatal check.
  bool MustBeNonFatal = false;
};

} // namespace cutidy
