// Recognizes the names of the C and C++ standard headers that are safe to
// precompile.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace cutidy {

/// Accepts both spellings, such as stdio.h and cstdio.
bool isCHeader(llvm::StringRef Name);
bool isCxxHeader(llvm::StringRef Name);

inline bool isStandardHeader(llvm::StringRef Name) {
  return isCHeader(Name) || isCxxHeader(Name);
}

} // namespace cutidy
