// A macro that pastes tokens can form a name that no file spells. This tells
// which names it can form.
#pragma once

#include "checks/source/RawTokens.h"
#include "llvm/ADT/ArrayRef.h"
#include <vector>

namespace cutidy {

/// Returns a pattern for each run of `##` in the #define whose tokens are
/// \p Line. A parameter becomes `*`, so `get##name##Fast` gives `get*Fast`.
std::vector<std::string> pastePatternsIn(llvm::ArrayRef<RawToken> Line);

} // namespace cutidy
