// What cutidy says about itself.
#pragma once

#include "tool/cli/CommandLine.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

namespace cutidy {

void printHelp(llvm::raw_ostream &Out);
void printVersion(llvm::raw_ostream &Out);
/// Marks those that are on in the first path given, or here.
llvm::Error listChecks(const RunOptions &Asked, llvm::raw_ostream &Out);
llvm::Error explainCheck(llvm::StringRef Name, llvm::raw_ostream &Out);

} // namespace cutidy
