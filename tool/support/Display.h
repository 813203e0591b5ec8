// Formats text and paths from the user's project for display.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace cutidy {

/// Escapes all that a terminal would act on in \p Text. Control characters and
/// invalid UTF-8 become, for example, <U+001B> and <FF>, and a tab becomes four
/// spaces.
std::string printable(llvm::StringRef Text);

/// Returns the absolute \p Path relative to \p Folder.
std::string relativePath(llvm::StringRef Path, llvm::StringRef Folder);

/// Returns the absolute \p Path relative to the working directory, escaped by
/// printable().
std::string displayPath(llvm::StringRef Path);

/// Returns \p Path unchanged if it is valid UTF-8, and printable(Path)
/// otherwise. This is for formats that escape control characters themselves.
std::string unicodePath(llvm::StringRef Path);

/// Returns, for example, "1 file" or "2 files".
std::string counted(size_t Count, llvm::StringRef Noun,
                    llvm::StringRef Plural = {});

/// How many items the summary names in one list.
constexpr size_t MaxNamed = 3;

/// Returns the first few \p Names, as \p Show prints them, and how many more
/// there are.
std::string abbreviatedList(llvm::ArrayRef<std::string> Names,
                            std::string (*Show)(llvm::StringRef));

} // namespace cutidy
