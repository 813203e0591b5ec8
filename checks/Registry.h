// Gives access to the list of checks in Checks.def.
#pragma once

#include "checks/model/Finding.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace cutidy {

class ClaimRule;
class TidyCheck;

struct CheckInfo {
  llvm::StringRef Name;
  bool IsOnByDefault = true;
  /// One line that says what the check reports.
  llvm::StringRef Summary;
  const TidyCheck &Check;

  /// Returns its page in docs/checks/, in Markdown.
  llvm::StringRef page() const;
};

llvm::ArrayRef<CheckInfo> allChecks();

constexpr llvm::StringLiteral NotAnalysedName = "cuda-not-analysed",
                              UncheckedLaunchName = "cuda-unchecked-launch";

/// Returns the check that may report the site of a finding of \p Check once
/// more of its code resolves, or less.
inline llvm::StringRef counterpartOf(llvm::StringRef Check) {
  return Check == NotAnalysedName ? UncheckedLaunchName : NotAnalysedName;
}

/// Returns null for an unknown name.
const CheckInfo *findCheck(llvm::StringRef Name);

/// Returns the rule of the check that has reported \p Found. This is the
/// RuleLookup to give to a Solver.
const ClaimRule &ruleOf(const Finding &Found);

} // namespace cutidy
