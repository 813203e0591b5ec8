// Leads a parse to the headers of Clang, and if need be to those of the C and
// C++ libraries, that are compiled into cutidy.
#pragma once

#include "clang/Frontend/CompilerInvocation.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace cutidy {

/// Adjusts the search path that the driver has made. The machine's own C and
/// C++ libraries stay, unless one is missing or is older than C++17.
void useBuiltinSystemHeaders(clang::CompilerInvocation &Invocation,
                             llvm::vfs::FileSystem &Files);

} // namespace cutidy
