// Which checks a list of globs turns on. They work as clang-tidy's do.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cutidy {

/// Names the check that \p Name is nearest to.
llvm::Error unknownCheck(llvm::StringRef Name);

/// A glob that matches no check is a mistake.
llvm::Error validateCheckGlob(llvm::StringRef Glob);

/// The defaults with \p Globs on top, in the registry's order.
std::vector<std::string> selectChecks(llvm::ArrayRef<std::string> Globs);

} // namespace cutidy
