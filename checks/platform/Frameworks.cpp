#include "checks/platform/Frameworks.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"

using llvm::StringRef;

namespace cutidy {

llvm::ArrayRef<Framework> knownFrameworks() {
  using enum FrameworkCheck::Form;
  using enum FrameworkCheck::Reaction;
  constexpr bool Block = true;
  constexpr StringRef C10 = "c10/cuda/CUDAException.h",
                      ATen = "ATen/cuda/Exceptions.h";
  constexpr StringRef Stable = "torch/csrc/stable/macros.h",
                      Helper = "helper_cuda.h";
  constexpr StringRef Raft = "raft/util/cuda_rt_essentials.hpp",
                      Cudf = "cudf/utilities/error.hpp";
  constexpr StringRef Paddle = "paddle/phi/core/enforce.h",
                      Amrex = "AMReX_GpuError.H";
  // clang-format off
  static const Framework Table[] = {
    // PyTorch
    {.HeaderPrefixes = {"ATen/", "c10/", "torch/all.h", "torch/cuda.h", "torch/extension.h", "torch/library.h",
                        "torch/python.h", "torch/script.h", "torch/torch.h", "torch/types.h"},
     .Checks = {{"C10_CUDA_CHECK",               Call,   "runtime",  Throws, C10},
                {"AT_CUDA_CHECK",                Call,   "runtime",  Throws, ATen},
                {"C10_CUDA_CHECK_WARN",          Call,   "runtime",  Logs,   C10},
                {"C10_CUDA_KERNEL_LAUNCH_CHECK", Launch, "runtime",  Throws, C10},
                {"TORCH_CUDABLAS_CHECK",         Call,   "cublas",   Throws, ATen},
                {"TORCH_CUDASPARSE_CHECK",       Call,   "cusparse", Throws, ATen},
                {"TORCH_CUSOLVER_CHECK",         Call,   "cusolver", Throws, ATen},
                {"AT_CUDNN_CHECK",               Call,   "cudnn",    Throws, ATen, "status"}},
     .IsPrebuilt = true,
     .Includes = {{ATen, C10}, {"ATen/cuda/CUDAContext.h", ATen}, {"c10/cuda/CUDAFunctions.h", C10}},
     .StandIn = "torch.h"},
    {.HeaderPrefixes = {"ATen/cuda/", "c10/cuda/"}, .StandIn = "torch_cuda.h"},
    // PyTorch's stable ABI
    {.HeaderPrefixes = {"torch/csrc/stable/"},
     .Checks = {{"STD_CUDA_CHECK",               Call,   "runtime", Throws, Stable},
                {"STD_CUDA_KERNEL_LAUNCH_CHECK", Launch, "runtime", Throws, Stable}},
     .IsPrebuilt = true},
    // NVIDIA's samples, and those from before CUDA 5
    {.HeaderPrefixes = {Helper},
     .Checks = {{"checkCudaErrors",    Call,              "runtime",  Exits, Helper},
                {"getLastCudaError",   LaunchWithMessage, "runtime",  Exits, Helper},
                {"printLastCudaError", LaunchWithMessage, "runtime",  Logs,  Helper}}},
    {.HeaderPrefixes = {"cutil.h", "cutil_inline.h"},
     .Checks = {{"cutilSafeCall",        Call,              "runtime", Exits, "cutil_inline.h"},
                {"cufftSafeCall",        Call,              "cufft",   Exits, "cutil_inline.h"},
                {"cutilCheckMsg",        LaunchWithMessage, "runtime", Exits, "cutil_inline.h"},
                {"cutilCheckMsgAndSync", OtherLaunch},
                {"CUDA_SAFE_CALL",       Call,              "runtime", Exits, "cutil.h", "err", Block},
                {"CUT_CHECK_ERROR",      LaunchWithMessage, "runtime", Exits, "cutil.h", "", Block}}},
    // CUTLASS
    {.HeaderPrefixes = {"cutlass/"}, .StandIn = "cutlass.h"},
    // CUB, which comes with a toolkit
    {.HeaderPrefixes = {"cub/"}, .StandIn = "cub.h"},
    // RAFT and cuDF
    {.HeaderPrefixes = {"raft/"},
     .Checks = {{"RAFT_CUDA_TRY",          Call, "runtime", Throws, Raft, "status"},
                {"RAFT_CUDA_TRY_NO_THROW", Call, "runtime", Logs,   Raft, "status"}}},
    {.HeaderPrefixes = {"cudf/"},
     .Checks = {{"CUDF_CUDA_TRY",   Call, "runtime", Throws, Cudf, "status", Block},
                {"CUDF_CHECK_CUDA", OtherLaunch}}},
    // Paddle
    {.HeaderPrefixes = {"paddle/"},
     .Checks = {{"PADDLE_ENFORCE_GPU_SUCCESS", Call, "runtime cublas cudnn curand cusolver cusparse cufft", Throws, Paddle},
                {"PADDLE_WARN_GPU_SUCCESS",    Call, "runtime", Logs, Paddle},
                {"PADDLE_ENFORCE_CUDA_LAUNCH_SUCCESS", OtherLaunch}}},
    // OpenCV and Kokkos
    {.HeaderPrefixes = {"opencv2/core/cuda"},
     .Checks = {{"cudaSafeCall", Call, "runtime", Throws, "opencv2/core/cuda/common.hpp"}}},
    {.HeaderPrefixes = {"Kokkos_", "Cuda/Kokkos_"},
     .Checks = {{"KOKKOS_IMPL_CUDA_SAFE_CALL", Call, "runtime", Throws, "Cuda/Kokkos_Cuda_Error.hpp"}}},
    // AMReX and PETSc
    {.HeaderPrefixes = {"AMReX"},
     .Checks = {{"AMREX_CUDA_SAFE_CALL",     Call, "runtime",  Exits, Amrex, "", Block},
                {"AMREX_CURAND_SAFE_CALL",   Call, "curand",   Exits, Amrex, "", Block},
                {"AMREX_CUFFT_SAFE_CALL",    Call, "cufft",    Exits, Amrex, "", Block},
                {"AMREX_CUSPARSE_SAFE_CALL", Call, "cusparse", Exits, Amrex, "", Block},
                {"AMREX_GPU_ERROR_CHECK",    OtherLaunch}}},
    {.HeaderPrefixes = {"petsc"},
     .Checks = {{"PetscCUDACheckLaunch", OtherLaunch}}},
  };
  // clang-format on
  return Table;
}

bool Framework::hasHeader(StringRef Name) const {
  return llvm::any_of(HeaderPrefixes, [&](StringRef Prefix) {
    return Name.starts_with(Prefix);
  });
}

bool Framework::provides(StringRef Included, StringRef Wanted) const {
  return Included == Wanted || llvm::any_of(Includes, [&](auto Edge) {
           return Edge.first == Included && provides(Edge.second, Wanted);
         });
}

bool isFrameworkLaunchCheck(StringRef Name) {
  return llvm::any_of(knownFrameworks(), [&](const Framework &Known) {
    return llvm::any_of(Known.Checks, [&](const FrameworkCheck &Check) {
      return Check.Name == Name && Check.Takes != FrameworkCheck::Call;
    });
  });
}

bool isPrebuiltFrameworkHeader(StringRef Path) {
  // A project may have a folder of the same name, but not under include/.
  StringRef Name = Path.rsplit("/include/").second;
  return llvm::any_of(knownFrameworks(), [&](const Framework &Known) {
    return Known.IsPrebuilt && Known.hasHeader(Name);
  });
}

} // namespace cutidy
