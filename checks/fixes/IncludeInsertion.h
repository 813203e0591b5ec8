// Where the #include that a fix needs goes.
#pragma once

#include "checks/model/Fix.h"
#include "checks/source/SourceText.h"

namespace cutidy {

/// Adds `#include Spelling` for the code at the offsets \p Uses: at file scope,
/// after the licence and the guard, and under as many of the #if conditions
/// that all uses share as the file has a place for.
Edit includeFor(const SourceText &File, llvm::ArrayRef<unsigned> Uses,
                llvm::StringRef Spelling);

/// Whether \p Header has its quotes or angle brackets.
bool isIncludeSpelling(llvm::StringRef Header);

} // namespace cutidy
