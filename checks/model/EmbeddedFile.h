#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace cutidy {

/// A text file that cutidy_embed (cmake/Embed.cmake) compiled into the binary.
struct EmbeddedFile {
  llvm::StringRef Name;
  llvm::StringRef Text;
};

} // namespace cutidy
