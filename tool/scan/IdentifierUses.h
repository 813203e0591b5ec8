// Lists the identifiers in a file, and tells from the tokens alone whether the
// file might call or define a function of each name.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <vector>

namespace cutidy {

struct IdentifierUse {
  /// The xxh3 hash of the identifier.
  uint64_t Name = 0;
  /// Both are false if the file only declares the function.
  bool MayUse = false;
  bool MayDefine = false;
};

/// Returns one element for each distinct identifier, in any branch of any #if.
/// \p Text must be followed by a null character.
std::vector<IdentifierUse> identifierUsesIn(llvm::StringRef Text);

} // namespace cutidy
