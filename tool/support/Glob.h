// Matches paths and function names against the globs in the user's options.
#pragma once

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/GlobPattern.h"

namespace cutidy {

/// Splits at commas and line ends, but not inside {a,b}. Items are trimmed.
llvm::SmallVector<llvm::StringRef> splitList(llvm::StringRef List);

/// The pattern refers to \p Text, which must outlive it.
llvm::Expected<llvm::GlobPattern> compileGlob(llvm::StringRef Text);

/// Whether \p Glob, which is relative to \p Folder, matches \p File or a folder
/// above it. As in .gitignore, a glob with no slash before its end matches at
/// any depth.
bool globCoversFile(llvm::StringRef Glob, llvm::StringRef Folder,
                    llvm::StringRef File);

/// Whether \p Glob matches \p Function as a whole or without its qualifiers.
bool globNamesFunction(llvm::StringRef Glob, llvm::StringRef Function);

} // namespace cutidy
