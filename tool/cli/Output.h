// Sets up the standard streams, and writes output to them or to a file.
#pragma once

#include "tool/cli/CommandLine.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

namespace cutidy {

/// Sets the colours of both standard streams, and makes a write to a closed
/// pipe fail instead of killing the process.
void prepareStandardStreams(Colour When);

/// It is an error if the file \p Path exists, and is named like a source or was
/// read by one of \p Units.
llvm::Error checkOutputIsNoSource(llvm::StringRef Path,
                                  llvm::ArrayRef<AnalysedUnit> Units = {});

/// Lets \p Print write to standard output if \p Path is empty or "-", and
/// otherwise to that file, without colours. A regular file is replaced only
/// once all is written. A full disk is an error, but a reader that closes the
/// pipe early is not.
llvm::Error
writeOutput(llvm::StringRef Path,
            llvm::function_ref<llvm::Error(llvm::raw_ostream &)> Print);

} // namespace cutidy
