// Finds the CUDA toolkit's headers. Nothing in a toolkit is executed.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cutidy {

struct Toolkit {
  std::string Root;
  /// The first holds cuda_runtime.h.
  std::vector<std::string> IncludeFolders;
  unsigned Major = 0;
  unsigned Minor = 0;
  /// The third number of nvcc's version; 0 if there is no nvcc.
  unsigned Build = 0;
};

/// Takes \p CudaPath if it is given; else the first of \p Hints (compilers and
/// folders that a database names), the environment and the usual places.
llvm::Expected<Toolkit> findToolkit(llvm::StringRef CudaPath,
                                    llvm::ArrayRef<std::string> Hints);

/// Whether \p Folder is the main include folder of any toolkit.
bool isToolkitIncludeFolder(llvm::StringRef Folder);

} // namespace cutidy
