// Guesses what a macro or function from a missing header does, from its name.
#pragma once

#include "checks/model/Reaction.h"
#include "llvm/ADT/StringRef.h"

namespace cutidy {

/// Whether a whole word of \p Name suggests a check of the last error, as in
/// verifyKernel and GPUCheck, but not in writeCheckpoint or CHECK_EQ.
bool soundsLikeCheck(llvm::StringRef Name);

/// Whether \p Name suggests that it tests a condition in every build, and does
/// nothing if that holds, as CHECK_EQ does.
bool soundsLikeAssertion(llvm::StringRef Name);

/// Returns what \p Name may do besides logging. It errs towards the fatal,
/// since a check that is taken to be harmless may be put into a destructor.
Reaction reactionByName(llvm::StringRef Name);

} // namespace cutidy
