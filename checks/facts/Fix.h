#pragma once

#include "checks/facts/FunctionFacts.h"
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

struct Fix {
  /// For people: "wrap the call in CUDA_CHECK".
  std::string Description;
  /// Sorted, and never overlapping.
  std::vector<Edit> Edits;
  bool NeedsRuntimeHeader = false;

  bool operator==(const Fix &) const = default;
};

/// The ways to mend one finding.
struct FixOptions {
  /// Once the fixes are chosen, the first is the one to show and apply.
  std::vector<Fix> Candidates;
  /// Why there is no candidate: "the call is in the body of a macro".
  std::string WhyNone;
  /// Functions defined in other units on which the choice depends.
  std::vector<Symbol> Handlers;
};

} // namespace cutidy
