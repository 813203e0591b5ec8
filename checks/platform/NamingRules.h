// Tells what a library's function returns from its name alone, for use where
// the library's header is missing. A unit test holds the rule against the real
// headers.
#pragma once

#include "checks/platform/Libraries.h"

namespace cutidy {

enum class ResultKind : uint8_t {
  /// The name is not that of a library's function.
  Unknown,
  Status,
  /// A C string.
  Text,
  /// Nothing, or anything else that is no status.
  Other,
};

/// \p Lib is the result of libraryByName(Function).
ResultKind resultByName(const Library &Lib, llvm::StringRef Function);

} // namespace cutidy
