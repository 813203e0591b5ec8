// Recognises other people's code that a project carries a copy of.
#pragma once

#include "tool/support/Files.h"
#include "llvm/ADT/STLExtras.h"

namespace cutidy {

/// Returns the innermost submodule, or folder such as third_party, that holds
/// \p Path and lies within \p Root. Returns "" if there is none.
llvm::StringRef vendoredFolderOf(llvm::StringRef Path, llvm::StringRef Root);

/// Does the same, but returns \p File itself if it is a framework's header.
llvm::StringRef vendoredPartOf(llvm::StringRef File, llvm::StringRef Root);

/// Whether \p Part, from one of the above, is there and holds none of the paths
/// that the user has \p Named.
template <class Paths>
bool isUnnamed(llvm::StringRef Part, const Paths &Named) {
  return !Part.empty() && llvm::none_of(Named, [&](llvm::StringRef Path) {
    return isWithin(Path, Part);
  });
}

} // namespace cutidy
