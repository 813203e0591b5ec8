#pragma once

#include "tool/rewrite/FileFixes.h"

namespace cutidy {

/// Parses the units of \p Targets with their fixes in place, and moves attempts
/// on to their next candidates until no unit has a new error. \p Base is the
/// text to use for other files.
void verifyFixes(llvm::ArrayRef<Target *> Targets, Analyser &Workers,
                 const Overlay &Base);

} // namespace cutidy
