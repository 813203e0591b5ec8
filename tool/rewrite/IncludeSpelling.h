// Decides how an #include that a fix adds spells the path of a header.
#pragma once

#include "tool/rewrite/FileFixes.h"

namespace cutidy {

/// Returns the quoted name with which \p From can include \p Header. It is
/// relative to the folder of \p From, or to an include folder of all its units
/// if that is shorter or avoids "../".
std::string includeSpellingOf(llvm::StringRef Header, const FileFixes &From);

} // namespace cutidy
