// Gives access to the list of checks in Checks.def.
#pragma once

#include "checks/model/Finding.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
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
                              UncheckedCallName = "cuda-unchecked-call",
                              UncheckedLaunchName = "cuda-unchecked-launch";

/// Returns the checks that may report the site of a finding of \p Check once
/// more of its code resolves, or less.
llvm::SmallVector<llvm::StringRef, 2> counterpartsOf(llvm::StringRef Check);

/// Returns null for an unknown name.
const CheckInfo *findCheck(llvm::StringRef Name);

/// Returns the rule of the check that has reported \p Found. This is the
/// RuleLookup to give to a Solver.
const ClaimRule &ruleOf(const Finding &Found);

} // namespace cutidy
