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
  /// False if it is only a plain word in functions' bodies, such as a local
  /// variable. That names a function only if another file declares one.
  bool MayDeclare = false;
  /// If this is not 0, it is the hash of a macro whose body ends with
  /// `Name(...)`.
  uint64_t EndsMacro = 0;
};

/// Returns one element for each distinct identifier, in any branch of any #if,
/// and one more for each macro that ends with a call.
/// \p Text must be followed by a null character.
std::vector<IdentifierUse> identifierUsesIn(llvm::StringRef Text);

} // namespace cutidy
