#pragma once

#include "llvm/ADT/StringRef.h"
#include <string>

namespace cutidy {

/// A quick test, which may say yes when there is nothing to join.
bool mayHoldLaunch(llvm::StringRef Text);

/// Turns `k << <a, b >> >(x)`, which nvcc accepts, into `k <<< a, b >>> (x)`.
/// Every other token keeps its offset and its line.
void joinSpacedChevrons(std::string &Text);

} // namespace cutidy
