#pragma once

#include "tool/cli/CommandLine.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

namespace cutidy {

/// Sets the colours of both standard streams, and makes a closed pipe an error
/// of the write instead of the end of the process.
void prepareStandardStreams(Colour When);

/// Lets \p Print write to standard output if \p Path is empty or "-", and else
/// to that file, which is replaced only when all is written. A full disk is an
/// error; a reader that has seen enough and closed the pipe is none.
llvm::Error
writeOutput(llvm::StringRef Path,
            llvm::function_ref<llvm::Error(llvm::raw_ostream &)> Print);

} // namespace cutidy
