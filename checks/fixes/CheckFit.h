// Decides which of the project's error checks would compile and work at an edit
// site, and ranks them.
#pragma once

#include "checks/analysis/errorchecks/ErrorCheckIndex.h"
#include "checks/fixes/EditSite.h"
#include <set>
#include <vector>

namespace cutidy {

/// Describes the expression that a check would get as its argument.
struct CheckOperand {
  /// The variables and functions that it names.
  std::set<llvm::StringRef> Names;
  /// Whether it has a comma outside all parentheses, which would split a
  /// macro's argument.
  bool HasBareComma = false;
};

/// Describes the expression at \p At.
CheckOperand operandAt(const EditSite &At);

/// Returns those of \p All that fit at \p At, the best first. A check comes
/// before one that it wraps, and otherwise the most used comes first.
std::vector<const ErrorCheck *> checksThatFit(llvm::ArrayRef<ErrorCheck> All,
                                              const EditSite &At,
                                              const CheckOperand &Operand);

/// Returns the local variable or parameter that \p Name means at \p At, or
/// null.
const clang::VarDecl *localAt(llvm::StringRef Name, const EditSite &At);

} // namespace cutidy
