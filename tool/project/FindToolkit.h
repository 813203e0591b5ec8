// Finds the headers of a GPU toolkit. Nothing in a toolkit is ever executed.
#pragma once

#include "checks/platform/Platform.h"
#include "llvm/Support/Error.h"

namespace cutidy {

/// Uses \p GivenPath if it is not empty. Otherwise it takes the first toolkit
/// that \p Hints (the compilers and folders that a database names), the
/// environment or the usual places lead to.
llvm::Expected<Toolkit> findToolkit(const Platform &Gpu,
                                    llvm::StringRef GivenPath,
                                    llvm::ArrayRef<std::string> Hints);

} // namespace cutidy
