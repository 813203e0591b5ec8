// The one way in which cutidy writes a file.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"
#include <system_error>

namespace cutidy {

/// Whether the text has to be on the disk before the old file is replaced.
enum class Durability : bool { Lazy, Synced };

/// Gives the file at \p Path the text that \p Parts add up to. The file is at
/// all times wholly old or wholly new, and keeps its owner and permissions. No
/// temporary file is left behind, as an interrupt waits until this is done.
std::error_code writeFileAtomically(llvm::StringRef Path,
                                    llvm::ArrayRef<llvm::StringRef> Parts,
                                    Durability When = Durability::Lazy);

/// Flushes \p Out and takes its error, for which it would otherwise abort.
std::error_code flushStream(llvm::raw_fd_ostream &Out);

} // namespace cutidy
