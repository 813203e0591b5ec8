// Reads the build and packaging files that list a project's files one by one. A
// fix must not include a header that such a build or package lacks.
#pragma once

#include "tool/rewrite/FileFixes.h"

namespace cutidy {

/// Returns a file under \p Root that would have to list a new header which
/// \p File includes, or "" if there is none.
std::string sourceListOf(const FileFixes &File, llvm::StringRef Root);

} // namespace cutidy
