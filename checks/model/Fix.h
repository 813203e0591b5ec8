// The fixes of a finding, as plain data. A unit proposes several candidates,
// and chooseFixes ranks them once the whole program is known.
//
// Here a "check" is the macro or function that a fix inserts, such as
// CUDA_CHECK.
#pragma once

#include "checks/model/FunctionFacts.h"
#include <cstdint>
#include <string>
#include <vector>

namespace cutidy {

/// Replaces a range of bytes in the file of the finding.
struct Edit {
  unsigned Offset = 0;
  unsigned Length = 0;
  std::string Text;

  auto operator<=>(const Edit &) const = default;
};

/// Where a fix gets its check from, in order of preference.
enum class CheckSource : uint8_t {
  Configuration,
  ProjectLaunchCheck,
  ProjectCallCheck,
  RuntimeHeader,
};

struct Fix {
  /// The text shown to the user: "wrap the call in CUDA_CHECK".
  std::string Description;
  /// The edits are sorted and never overlap.
  std::vector<Edit> Edits;
  /// The macro or function that checks.
  std::string CheckName;
  CheckSource Source = CheckSource::RuntimeHeader;
  /// Whether the check may exit, throw, return or jump on a failure.
  bool IsFatal = false;
  /// Whether the fix adds a check of the last error after a launch.
  bool ChecksLaunch = false;
  /// The functions of other units that the check calls on a failure. They may
  /// make it fatal.
  std::vector<Symbol> Handlers;
  /// Whether the candidate only counts as a check if one of Handlers can stop
  /// the program, because nothing else shows that it reacts to a failure.
  bool NeedsStoppingHandler = false;
  /// Whether an include of cutidy/check.h has to be added.
  bool NeedsRuntimeHeader = false;
  /// The header that has to be included for the check, if any.
  std::string NeedsHeader;
  /// Whether a table or the configuration vouches for the check, so that it is
  /// used even if its header is not at hand to verify it.
  bool IsVouchedFor = false;

  bool operator==(const Fix &) const = default;
};

/// The possible fixes of one finding.
struct FixCandidates {
  /// Once the fixes are chosen, the first is the one to show and apply.
  std::vector<Fix> Candidates;
  /// Why there is no candidate: "the call is in the body of a macro".
  std::string WhyNone;
  /// The handlers of all candidates. Their definitions in other units can
  /// change which candidate is chosen.
  std::vector<Symbol> Handlers;
  /// Whether the context, such as a destructor, rules out a fatal check.
  bool MustBeNonFatal = false;
};

} // namespace cutidy
