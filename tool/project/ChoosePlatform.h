// Decides which platform a file is for when its command does not say, and finds
// the other platforms that the same file is built for.
#pragma once

#include "tool/project/UnitFactory.h"

namespace cutidy {

/// Returns the platform that \p Entry is for, going by its code. \p Traits are
/// those of the files that it may include.
PlatformId choosePlatform(const CompileEntry &Entry, const FileTraits &Traits,
                          UnitFactory &Factory);

/// Returns \p Entry as it is built for each other platform. Returns nothing if
/// its code has another platform's headers, but no macros are found that
/// select them.
std::optional<std::vector<CompileEntry>> portsOf(const CompileEntry &Entry,
                                                 UnitFactory &Factory);

} // namespace cutidy
