// Keeps the runtime header out of a project that has a settled way of checking.
// Its maintainer would sooner write the missing checks than take on a second
// way.
#pragma once

#include "checks/fixes/Convention.h"
#include "tool/engine/Engine.h"

namespace cutidy {

constexpr llvm::StringLiteral HowToGetHeader =
    "--runtime-header=brief adds a check of cutidy's own";

Convention conventionOf(const RunResult &Run);

/// Whether \p Run is such a project's, and all its fixes that need the header
/// will be taken away. This can be told before the findings are decided.
bool refusesHeader(Engine &Eng, const RunResult &Run);

/// Takes away the fixes that would bring a new copy of the header into such a
/// project. Returns how many findings that leaves without a fix.
size_t withholdHeaderFixes(Engine &Eng, RunResult &Run);

} // namespace cutidy
