// What a file's tokens could be doing with the names that they spell.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <vector>

namespace cutidy {

struct IdentifierUse {
  /// xxh3 of the name.
  uint64_t Name = 0;
  /// A plain declaration is neither.
  bool MayUse = false;
  bool MayDefine = false;
};

/// One for each name, in any branch of #if. A null character follows \p Text.
std::vector<IdentifierUse> identifierUsesIn(llvm::StringRef Text);

} // namespace cutidy
