// Prints fixes as a unified diff, for --diff.
#pragma once

#include "tool/rewrite/Patch.h"
#include "llvm/Support/raw_ostream.h"

namespace cutidy {

/// Prints a diff that `git apply` and `patch -p1` accept when run in \p Folder.
void printDiff(llvm::ArrayRef<FileChange> Files, llvm::StringRef Folder,
               llvm::raw_ostream &Out);

} // namespace cutidy
