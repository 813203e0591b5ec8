// Reads the options of GCC and Clang. Only those known to be harmless are kept.
#pragma once

#include "tool/project/command/CompileOptions.h"

namespace cutidy {

void readHostOptions(llvm::ArrayRef<std::string> Arguments,
                     llvm::StringRef Directory, CompileOptions &Options);

/// Reads the first option, and returns how many arguments it took.
size_t readHostOption(llvm::ArrayRef<std::string> Arguments,
                      llvm::StringRef Directory, CompileOptions &Options);

} // namespace cutidy
