// Finds the headers of a GPU toolkit. Nothing in a toolkit is ever executed.
#pragma once

#include "checks/platform/Platform.h"
#include "llvm/Support/Error.h"

namespace cutidy {

/// The default platform uses \p ExplicitPath if it is not empty. Otherwise this
/// returns the first toolkit found through \p Hints (the compilers and folders
/// that a database names), the environment or the usual installation folders.
/// If there is none, or the path is "none", returns the built-in toolkit.
llvm::Expected<Toolkit> findToolkit(const Platform &Gpu,
                                    llvm::StringRef ExplicitPath,
                                    llvm::ArrayRef<std::string> Hints);

} // namespace cutidy
