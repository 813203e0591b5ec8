#pragma once

#include "tool/cli/CommandLine.h"
#include "llvm/Support/raw_ostream.h"

namespace cutidy {

/// `cutidy compdb`.
llvm::Error printCompdb(const CommandLine &Given, llvm::raw_ostream &Out);

} // namespace cutidy
