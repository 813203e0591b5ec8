#pragma once

#include "llvm/ADT/StringRef.h"

namespace cutidy {

/// In either spelling: stdio.h or cstdio.
bool isCHeader(llvm::StringRef Name);
bool isCxxHeader(llvm::StringRef Name);

inline bool isStandardHeader(llvm::StringRef Name) {
  return isCHeader(Name) || isCxxHeader(Name);
}

} // namespace cutidy
