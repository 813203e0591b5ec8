// Recognises other people's code that a project carries a copy of.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace cutidy {

/// Returns the innermost submodule, or folder such as third_party, that holds
/// \p Path and lies within \p Root. Returns "" if there is none.
llvm::StringRef vendoredFolderOf(llvm::StringRef Path, llvm::StringRef Root);

/// Does the same, but returns \p File itself if it is a framework's header.
llvm::StringRef vendoredPartOf(llvm::StringRef File, llvm::StringRef Root);

} // namespace cutidy
