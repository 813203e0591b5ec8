#include "checks/platform/Frameworks.h"
#include "llvm/ADT/STLExtras.h"

namespace cutidy {

bool isFrameworkLaunchCheck(llvm::StringRef Name) {
  static constexpr llvm::StringLiteral Names[] = {
      // PyTorch
      "C10_CUDA_KERNEL_LAUNCH_CHECK", "STD_CUDA_KERNEL_LAUNCH_CHECK",
      // helper_cuda.h of NVIDIA's samples
      "getLastCudaError", "printLastCudaError",
      // AMReX, cuDF, Paddle and PETSc
      "AMREX_GPU_ERROR_CHECK", "CUDF_CHECK_CUDA",
      "PADDLE_ENFORCE_CUDA_LAUNCH_SUCCESS", "PetscCUDACheckLaunch"};
  return llvm::is_contained(Names, Name);
}

} // namespace cutidy
