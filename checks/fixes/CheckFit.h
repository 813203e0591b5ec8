// Whether a check can be written at a place.
#pragma once

#include "checks/analysis/errorchecks/ErrorCheckIndex.h"
#include "checks/fixes/EditSite.h"

namespace cutidy {

/// What a check is given.
struct Operand {
  /// The variables and functions that it names.
  std::set<llvm::StringRef> Names;
  /// It has a comma outside all parentheses.
  bool HasBareComma = false;
};

/// For the expression at the place.
Operand operandAt(const EditSite &At);

/// Those of \p All that fit: a wrapper before what it wraps, then the most
/// used.
std::vector<const ErrorCheck *> checksThatFit(llvm::ArrayRef<ErrorCheck> All,
                                              const EditSite &At,
                                              const Operand &Given);

/// The local variable or parameter that \p Name means at the place, or null.
const clang::VarDecl *localAt(llvm::StringRef Name, const EditSite &At);

} // namespace cutidy
