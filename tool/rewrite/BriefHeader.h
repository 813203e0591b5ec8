// Writes a cutidy/check.h that has only the macros which a patch uses.
//
// The files of runtime/brief have the macros, a paragraph each: for a runtime,
// for the driver, for other libraries, and for a mix of those with a runtime.
// reactions.h completes the two without a runtime, and launches.h the others.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <set>
#include <string>

namespace cutidy {

/// Returns a header that has all the Fix::RuntimeNames \p Names, or nothing if
/// only the full one has.
std::optional<std::string> briefHeaderWith(const std::set<std::string> &Names);

/// Returns the names that \p Text has, if it is such a header and unedited.
std::optional<std::set<std::string>> namesOfBriefHeader(llvm::StringRef Text);

} // namespace cutidy
