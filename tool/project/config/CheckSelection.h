// Selects the checks that a list of globs enables, as in clang-tidy's --checks.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cutidy {

/// Returns an error that suggests the check whose name is closest to \p Name.
llvm::Error unknownCheck(llvm::StringRef Name);

/// Returns an error if \p Glob matches no check.
llvm::Error validateCheckGlob(llvm::StringRef Glob);

/// Applies \p Globs to the default checks, and returns the names of the enabled
/// ones in the registry's order.
std::vector<std::string> selectChecks(llvm::ArrayRef<std::string> Globs);

} // namespace cutidy
