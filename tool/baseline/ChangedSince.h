// A finding can be new although its line is not: the check that covered it was
// deleted, perhaps in another file. So the earlier sources are analysed too,
// with today's flags and settings, and the findings are compared.
#pragma once

#include "tool/baseline/Repository.h"
#include "tool/engine/Engine.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace cutidy {

/// Which findings of \p Run the project had at \p Commit. Adds a remark for
/// each file whose earlier text could not be analysed.
llvm::Expected<llvm::BitVector> findingsKnownAt(const Repository &Git,
                                                llvm::StringRef Commit,
                                                Engine &Project,
                                                RunResult &Run);

} // namespace cutidy
