#pragma once

#include "tool/project/command/CompileCommand.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace cutidy {

/// Parses \p Headers under PCHCommand::Shared, in this process, and returns
/// what PrecompiledHeader::unpack reads. Any parse error is an error.
llvm::Expected<std::string> precompile(CompileCommand Command,
                                       llvm::ArrayRef<std::string> Headers);

} // namespace cutidy
