// What the names of well-known frameworks mean when their headers are missing.
// A definition that the unit can see always comes first.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace cutidy {

/// Whether \p Name is a framework's macro that reads the last error.
bool isFrameworkLaunchCheck(llvm::StringRef Name);

} // namespace cutidy
