// Showing users' text and paths to people.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <string>

namespace cutidy {

/// \p Text with nothing left that a terminal would act on: control characters
/// and invalid UTF-8 become <U+001B> and <FF>, and a tab becomes four spaces.
std::string printable(llvm::StringRef Text);

/// The absolute \p Path, from \p Folder.
std::string relativePath(llvm::StringRef Path, llvm::StringRef Folder);

/// The absolute \p Path from the working directory, and printable.
std::string displayPath(llvm::StringRef Path);

/// For formats that escape control characters themselves: \p Path as it is if
/// it is valid UTF-8, else printable.
std::string unicodePath(llvm::StringRef Path);

/// "1 file", "2 files".
std::string counted(size_t Count, llvm::StringRef Noun,
                    llvm::StringRef Plural = {});

} // namespace cutidy
