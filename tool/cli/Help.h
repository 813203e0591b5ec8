// The output of --help, --version, --list-checks and --explain.
#pragma once

#include "tool/engine/Engine.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

namespace cutidy {

void printHelp(llvm::raw_ostream &Out);
void printVersion(llvm::raw_ostream &Out);
/// Lists all checks, and marks those that are enabled for the first path in
/// \p Options, or else for the working folder.
llvm::Error listChecks(const RunOptions &Options, llvm::raw_ostream &Out);
llvm::Error explainCheck(llvm::StringRef Name, llvm::raw_ostream &Out);

} // namespace cutidy
