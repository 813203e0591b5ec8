// Recognises the code that waits for the device, and so learns of a kernel's
// fault. In doubt, code is taken to wait.
#pragma once

#include "checks/analysis/Effects.h"

namespace cutidy {

/// Whether \p S, which has the effect \p Does, waits.
bool mayWaitAt(const clang::Stmt &S, Effect Does, const FunctionBody &Body);

/// Whether \p Branch is a loop that waits and launches nothing, or an `if` that
/// frees. The paths that skip those are seldom real.
bool guardsWait(const clang::Stmt &Branch, const FunctionBody &Body);

/// Whether destroying an object of \p Type can free device memory in a
/// library's code, which the flow graphs do not show.
bool mayWaitWhenDestroyed(clang::QualType Type, const UnitContext &Unit);

} // namespace cutidy
