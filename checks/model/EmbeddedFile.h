// The type of the text files that are compiled into the binary, such as the
// checks' pages and the built-in headers.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace cutidy {

/// The build generates arrays of these with cutidy_embed (cmake/Embed.cmake).
struct EmbeddedFile {
  llvm::StringRef Name;
  llvm::StringRef Text;
};

} // namespace cutidy
