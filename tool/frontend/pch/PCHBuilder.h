// Builds a precompiled header. PCHCache calls this in a worker process.
#pragma once

#include "tool/project/command/CompileCommand.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace cutidy {

/// Parses \p Headers in this process, and returns the bytes that
/// PrecompiledHeader::unpack reads. \p Command is a PCHCommand::Shared. Any
/// parse error makes this fail.
llvm::Expected<std::string> precompile(CompileCommand Command,
                                       llvm::ArrayRef<std::string> Headers);

} // namespace cutidy
