// Repairs kernel launches that have spaces inside their `<<<` or `>>>`, which
// nvcc accepts and Clang does not.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <string>

namespace cutidy {

/// Quickly tests whether \p Text may have a launch. False positives are
/// possible.
bool mayHoldLaunch(llvm::StringRef Text);

/// Turns `k << <a, b >> >(x)`, which nvcc accepts, into `k <<< a, b >>> (x)`.
/// Every other token keeps its offset and its line.
void joinSpacedChevrons(std::string &Text);

} // namespace cutidy
