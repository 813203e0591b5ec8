#pragma once

#include "tool/rewrite/FileFixes.h"

namespace cutidy {

/// Parses the units of \p AllFiles with their fixes in place, and moves
/// attempts on to their next candidates until no unit has a new error. \p Base
/// is the text to use for other files.
void verifyFixes(llvm::ArrayRef<FileFixes *> AllFiles, UnitScheduler &Workers,
                 const Overlay &Base);

} // namespace cutidy
