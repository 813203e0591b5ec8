#pragma once

#include "tool/project/command/CompileOptions.h"

namespace cutidy {

/// Reads nvcc's options, whose files are already expanded. One that nvcc lacks
/// is read as the host compiler's.
void readNvccOptions(llvm::ArrayRef<std::string> Arguments,
                     llvm::StringRef Directory, CompileOptions &Options);

} // namespace cutidy
