// The project's .clang-format, on the lines that fixes change.
#pragma once

#include "checks/model/Fix.h"
#include "clang/Format/Format.h"
#include <optional>

namespace cutidy {

/// Nothing if there is no .clang-format between \p File and \p Root.
llvm::Expected<std::optional<clang::format::FormatStyle>>
styleFor(llvm::StringRef File, llvm::StringRef Root);

/// \p Edits of \p Text, sorted and apart, with the lines that they change
/// formatted. Only white space differs.
std::vector<Edit> formatted(const clang::format::FormatStyle &Style,
                            llvm::StringRef Path, llvm::StringRef Text,
                            std::vector<Edit> Edits);

} // namespace cutidy
