// Implements --changed-since. A finding can be new although its line is not,
// because the check that covered it was deleted, perhaps in another file. So
// the earlier sources are analysed too, with the current flags and settings,
// and the findings are compared.
#pragma once

#include "tool/baseline/Repository.h"
#include "tool/engine/Engine.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace cutidy {

/// Returns a bit for each finding of \p Run, which is set if the project had it
/// at \p Commit. Adds a remark for each file whose earlier text could not be
/// analysed.
llvm::Expected<llvm::BitVector> findingsKnownAt(const Repository &Git,
                                                llvm::StringRef Commit,
                                                Engine &Eng, RunResult &Run);

} // namespace cutidy
