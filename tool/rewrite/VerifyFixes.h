// Makes sure that fixes compile, by parsing the affected units again with the
// fixed text.
#pragma once

#include "tool/rewrite/FileFixes.h"
#include "llvm/ADT/StringSet.h"

namespace cutidy {

/// Parses the units that include \p AllFiles with the fixes applied. Each fix
/// that causes a new error is replaced by the finding's next candidate, until
/// no new error is left. \p Base has the unsaved text of other files, and
/// \p Missing the headers that some unit of the run could not find.
void verifyFixes(llvm::ArrayRef<FileFixes *> AllFiles, UnitScheduler &Scheduler,
                 const Overlay &Base, const llvm::StringSet<> &Missing);

} // namespace cutidy
