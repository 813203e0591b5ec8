// Lays out the lines that fixes change, as the project has the lines around
// them.
#pragma once

#include "checks/model/Fix.h"
#include "checks/source/SourceText.h"
#include "clang/Format/Format.h"
#include <optional>

namespace cutidy {

/// Returns nothing if there is no .clang-format between \p File and \p Root, or
/// if it disables formatting.
llvm::Expected<std::optional<clang::format::FormatStyle>>
styleFor(llvm::StringRef File, llvm::StringRef Root);

/// Returns \p Edits of \p Text together with the formatting of the lines that
/// they change, which alters only white space. \p Edits must be sorted and must
/// not overlap. Lines that were laid out by hand are not formatted.
std::vector<Edit> formatEdits(const clang::format::FormatStyle &Style,
                              llvm::StringRef Path, llvm::StringRef Text,
                              std::vector<Edit> Edits);

/// Returns \p Edits together with the spaces that bring the backslashes of each
/// changed macro into one column again, if they were in one before.
std::vector<Edit> alignBackslashes(const SourceText &Before,
                                   std::vector<Edit> Edits);

} // namespace cutidy
