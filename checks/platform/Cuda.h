// The Platform that describes NVIDIA's CUDA.
#pragma once

#include "checks/platform/Platform.h"

namespace cutidy {

const Platform &cudaPlatform();

// These implement the function pointers of that Platform. Platform.h says what
// each does.
std::vector<std::string> nvccMacros(const Toolkit &Cuda,
                                    const DeviceOptions &Device);
std::vector<std::string> clangArgumentsForCuda(const Toolkit &Cuda,
                                               const DeviceOptions &Device,
                                               llvm::StringRef Prelude);
std::optional<Toolkit> readCudaToolkit(const std::string &Root);

} // namespace cutidy
