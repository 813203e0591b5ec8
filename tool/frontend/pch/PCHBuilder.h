#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace cutidy {

/// Parses \p Headers under CommandParts::Shared, in this process, and returns
/// what PrecompiledHeader::unpack reads. Any parse error is an error.
llvm::Expected<std::string> precompile(llvm::ArrayRef<std::string> Command,
                                       llvm::ArrayRef<std::string> Headers);

} // namespace cutidy
