// Decides whether a project has enough use for a copy of the runtime header. A
// maintainer with many checks would sooner write a few more by hand.
#pragma once

#include "checks/fixes/Convention.h"
#include "tool/engine/Engine.h"

namespace cutidy {

constexpr llvm::StringLiteral NotWorthAHeader =
    "none of the project's checks fits, and too few places need the runtime "
    "header; --runtime-header=PATH adds it anyway";

Convention conventionOf(const RunResult &Run);

/// Whether a new copy is worth adding for the fixes in so many \p Places.
bool isWorthAHeader(size_t Places, const Convention &Habit,
                    const ConfigValues &Config);

/// Takes away the fixes that `--fix` would drop for that reason, so that a
/// report does not promise them. Returns how many there were.
size_t withholdHeaderFixes(Engine &Eng, RunResult &Run);

} // namespace cutidy
