// Implements `cutidy compdb`, which plans a run and prints its compile
// commands.
#pragma once

#include "tool/cli/CommandLine.h"
#include "llvm/Support/raw_ostream.h"

namespace cutidy {

llvm::Error printCompdb(const CommandLine &Args, llvm::raw_ostream &Out);

} // namespace cutidy
