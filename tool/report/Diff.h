#pragma once

#include "tool/rewrite/Patch.h"
#include "llvm/Support/raw_ostream.h"

namespace cutidy {

/// A unified diff that `git apply` and `patch -p1` take in \p Folder.
void printDiff(llvm::ArrayRef<FileChange> Files, llvm::StringRef Folder,
               llvm::raw_ostream &Out);

} // namespace cutidy
