// Finds the packaging files that list a project's headers one by one. What they
// pack would no longer compile if it included a header that they do not list.
#pragma once

#include "tool/rewrite/FileFixes.h"

namespace cutidy {

/// Returns a file under \p Root that would have to list a new header which
/// \p File includes, or "" if there is none.
std::string sourceListOf(const FileFixes &File, llvm::StringRef Root);

} // namespace cutidy
