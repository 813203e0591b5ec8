// Prints the commands of a plan as a compile_commands.json that stock clangd
// and clang-tidy can use.
#pragma once

#include "tool/project/Plan.h"
#include "llvm/Support/raw_ostream.h"

namespace cutidy {

/// Other tools cannot see cutidy's built-in headers, so these are saved under
/// \p Folder, or in the user's data folder if that is empty.
llvm::Error printClangDatabase(const Plan &RunPlan, llvm::StringRef Folder,
                               llvm::raw_ostream &Out);

} // namespace cutidy
