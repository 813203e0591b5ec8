// Some projects embed hundreds of megabytes of binaries as arrays. These tell a
// scan nothing, so it need not lex them or keep them.
#pragma once

#include "llvm/ADT/StringRef.h"
#include <string>

namespace cutidy {

/// Returns \p Text with each long run of lines that hold only numbers and
/// commas cut down to its first line.
std::string withoutNumberLines(llvm::StringRef Text);

} // namespace cutidy
