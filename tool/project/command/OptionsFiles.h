// Splits command lines into arguments, and expands options files (also known as
// response files).
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cutidy {

/// Splits at blanks, with a shell's quotes and backslashes. Expands nothing.
std::vector<std::string> splitWords(llvm::StringRef Line);

/// Replaces `@FILE` and nvcc's `--options-file FILE` with the words in the
/// file. One that does not exist is added to \p Missing. Files that nest too
/// deeply or hold too much are an error.
llvm::Expected<std::vector<std::string>>
expandOptionsFiles(llvm::ArrayRef<std::string> Arguments,
                   llvm::StringRef Directory,
                   std::vector<std::string> &Missing);

} // namespace cutidy
