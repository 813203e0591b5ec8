// Chooses where to put the #include that a fix needs.
#pragma once

#include "checks/model/Fix.h"
#include "checks/source/SourceText.h"

namespace cutidy {

/// Returns the edit that adds `#include Spelling` for the code at the offsets
/// \p Uses. It goes at file scope, after the licence and the include guard, and
/// under as many as possible of the #if conditions that all uses share.
Edit includeFor(const SourceText &File, llvm::ArrayRef<unsigned> Uses,
                llvm::StringRef Spelling);

/// Whether \p Header has its quotes or angle brackets.
bool isIncludeSpelling(llvm::StringRef Header);

} // namespace cutidy
