// Writes a file by renaming a temporary one over it, so that no reader sees a
// partial file and a failed write loses nothing.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"
#include <system_error>

namespace cutidy {

/// Whether the text has to be on the disk before the old file is replaced.
enum class Durability : bool { Lazy, Synced };

/// Replaces the contents of the file at \p Path with the concatenation of
/// \p Parts. The file keeps its owner and permissions. Signals are blocked
/// meanwhile, so that an interrupt leaves no temporary file behind.
std::error_code writeFileAtomically(llvm::StringRef Path,
                                    llvm::ArrayRef<llvm::StringRef> Parts,
                                    Durability Mode = Durability::Lazy);

/// Flushes \p Out, and returns and clears its error. A stream that is destroyed
/// with an error pending would abort the program.
std::error_code flushStream(llvm::raw_fd_ostream &Out);

} // namespace cutidy
