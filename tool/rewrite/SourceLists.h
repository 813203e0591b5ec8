// Reads the build and packaging files that list a project's files one by one. A
// fix must not include a header that such a build or package lacks.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <string>

namespace cutidy {

/// Returns a file under \p Root that would have to list a new header which
/// \p File includes, or "" if there is none.
std::string sourceListOf(llvm::StringRef File, llvm::StringRef Root);

} // namespace cutidy
