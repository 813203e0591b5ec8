// Rescues the bodies of range-based loops whose range does not resolve.
//
// Clang drops all of `for (auto i : c10::irange(n)) {...}` if the header is
// missing, but keeps a `while` loop with a broken condition. So such loops are
// rewritten, without moving any token, and the unit is parsed again.
#pragma once

#include "checks/analysis/UnitContext.h"
#include "tool/support/FileSystem.h"

namespace cutidy {

/// The definition of the macro that takes the place of `for`. It has the same
/// length.
constexpr llvm::StringLiteral LoopMacro = "_WL=while";

/// Returns the texts of the project's files with such loops rewritten.
/// The result is empty unless the parse has missed a launch, a GPU call or, in
/// a file that has those, a loop that frees.
Overlay withBrokenLoopsRewritten(const UnitContext &Unit);

} // namespace cutidy
