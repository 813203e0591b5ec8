// Reads nvcc's options, with the table in checks/platform/NvccOptions.def.
#pragma once

#include "tool/project/command/CompileOptions.h"

namespace cutidy {

/// Options files must have been expanded already. An option that nvcc does not
/// have is read as one of the host compiler's.
void readNvccOptions(llvm::ArrayRef<std::string> Arguments,
                     llvm::StringRef Directory, CompileOptions &Options);

} // namespace cutidy
