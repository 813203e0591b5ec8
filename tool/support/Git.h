// Runs git without letting it execute any command that a repository configures.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"
#include <string>

namespace cutidy {

/// Runs git in \p Folder with \p Input on its standard input, and returns its
/// output. Use only plumbing that opens no file of the work tree: `git diff`
/// and `git status` would run the repository's filters and diff drivers.
llvm::Expected<std::string> runGit(llvm::StringRef Folder,
                                   llvm::ArrayRef<llvm::StringRef> Arguments,
                                   llvm::StringRef Input = {});

/// Returns the paths below \p Folder that are neither committed nor staged. A
/// folder stands for all that is in it.
llvm::Expected<llvm::StringSet<>> untrackedFiles(llvm::StringRef Folder);

/// Returns the top of the checkout that holds \p Folder, or "" if there is
/// none.
llvm::StringRef findCheckout(llvm::StringRef Folder);

} // namespace cutidy
