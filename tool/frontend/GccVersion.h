// Shows the project's code the version of GCC that compiles it.
//
// Clang claims to be GCC 4.2, so code behind `#if __GNUC__ >= 9` would go
// unseen. Its -fgnuc-version is no help, as the system's headers would then use
// features that Clang lacks. So the macro changes whenever the file does.
#pragma once

#include "clang/Lex/Preprocessor.h"

namespace cutidy {

/// Makes `__GNUC__` be \p Major outside system headers.
void imitateGccVersion(clang::Preprocessor &PP, unsigned Major);

} // namespace cutidy
