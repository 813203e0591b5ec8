// `cutidy compdb`: the commands of a plan, for stock clangd and clang-tidy.
#pragma once

#include "tool/project/Plan.h"
#include "llvm/Support/raw_ostream.h"

namespace cutidy {

/// Other tools cannot see the headers inside cutidy, so these are saved below
/// \p Folder, or if that is empty, in the user's data folder.
llvm::Error printClangDatabase(const Plan &Work, llvm::StringRef Folder,
                               llvm::raw_ostream &Out);

} // namespace cutidy
