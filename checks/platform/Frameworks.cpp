#include "checks/platform/Frameworks.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"

using llvm::StringRef;

namespace cutidy {

llvm::ArrayRef<Framework> knownFrameworks() {
  using enum FrameworkCheck::Form;
  using enum FrameworkCheck::Response;
  constexpr bool Block = true;
  constexpr StringRef C10 = "c10/cuda/CUDAException.h",
                      ATen = "ATen/cuda/Exceptions.h";
  constexpr StringRef C10Hip = "c10/hip/HIPException.h";
  constexpr StringRef Stable = "torch/csrc/stable/macros.h",
                      Helper = "helper_cuda.h";
  constexpr StringRef Raft = "raft/util/cuda_rt_essentials.hpp",
                      Cudf = "cudf/utilities/error.hpp";
  constexpr StringRef Paddle = "paddle/phi/core/enforce.h",
                      Amrex = "AMReX_GpuError.H";
  constexpr StringRef Petsc = "petscdevice_cuda.h",
                      Plugin = "common/checkMacrosPlugin.h";
  constexpr StringRef Jax = "jaxlib/gpu/gpu_kernel_helpers.h",
                      Onnx = "core/providers/cuda/cuda_common.h";
  constexpr StringRef TensorFlow =
      "tensorflow/core/util/gpu_device_functions.h";
  // clang-format off
  static const Framework Table[] = {
    // PyTorch
    {.HeaderPrefixes = {"ATen/", "c10/", "torch/all.h", "torch/cuda.h", "torch/extension.h", "torch/library.h",
                        "torch/python.h", "torch/script.h", "torch/torch.h", "torch/types.h"},
     .Checks = {{"C10_CUDA_CHECK",               Call,   "runtime",  Throws, C10},
                {"AT_CUDA_CHECK",                Call,   "runtime",  Throws, ATen},
                {"C10_CUDA_CHECK_WARN",          Call,   "runtime",  LogsAndClears, C10},
                {"C10_CUDA_KERNEL_LAUNCH_CHECK", Launch, "runtime",  Throws, C10},
                {"TORCH_CUDABLAS_CHECK",         Call,   "cublas",   Throws, ATen},
                {"TORCH_CUDASPARSE_CHECK",       Call,   "cusparse", Throws, ATen},
                {"TORCH_CUSOLVER_CHECK",         Call,   "cusolver", Throws, ATen},
                {"AT_CUDNN_CHECK",               Call,   "cudnn",    Throws, ATen, "status"},
                {"TORCH_DSA_KERNEL_LAUNCH",      OtherLaunch},
                {"CUB_WRAPPER",                  OtherLaunch}},
     .IsPrebuilt = true,
     .Includes = {{ATen, C10}, {"ATen/cuda/CUDAContext.h", ATen}, {"c10/cuda/CUDAFunctions.h", C10},
                  {"c10/cuda/CUDAGuard.h", C10}, {"c10/cuda/CUDAStream.h", C10}},
     .StandIn = "torch.h"},
    {.HeaderPrefixes = {"ATen/cuda/", "c10/cuda/"}, .StandIn = "torch_cuda.h"},
    // PyTorch's names after hipify
    {.HeaderPrefixes = {"ATen/hip/", "c10/hip/"},
     .Checks = {{"C10_HIP_CHECK",               Call,   "hip", Throws, C10Hip},
                {"C10_HIP_CHECK_WARN",          Call,   "hip", LogsAndClears, C10Hip},
                {"C10_HIP_KERNEL_LAUNCH_CHECK", Launch, "hip", Throws, C10Hip}},
     .IsPrebuilt = true,
     .Includes = {{"ATen/hip/HIPContext.h", C10Hip}, {"ATen/hip/Exceptions.h", C10Hip}}},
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
    // hipCUB and rocPRIM
    {.HeaderPrefixes = {"hipcub/"}, .StandIn = "hipcub.h"},
    {.HeaderPrefixes = {"rocprim/"}, .StandIn = "rocprim.h"},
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
                {"AMREX_GPU_ERROR_CHECK",    Launch, "runtime", Exits, Amrex}},
     .Includes = {{"AMReX_Gpu.H", Amrex}, {"AMReX_GpuLaunch.H", Amrex}},
     .StandIn = "amrex.h"},
    {.HeaderPrefixes = {"petsc"},
     .Checks = {{"PetscCallCUDA",        Call, "runtime",  Returns, Petsc},
                {"PetscCallCUBLAS",      Call, "cublas",   Returns, Petsc},
                {"PetscCallCUSPARSE",    Call, "cusparse", Returns, Petsc},
                {"PetscCallCUSOLVER",    Call, "cusolver", Returns, Petsc},
                {"PetscCallCUFFT",       Call, "cufft",    Returns, Petsc},
                {"PetscCallCURAND",      Call, "curand",   Returns, Petsc},
                {"CHKERRCUDA",           Call, "runtime",  Returns, Petsc},
                {"PetscCUDACheckLaunch", OtherLaunch}}},
    // NVIDIA's video codecs, whose headers projects copy
    {.HeaderPrefixes = {"cuviddec.h", "nvcuvid.h", "nvEncodeAPI.h"}},
    // MATLAB
    {.HeaderPrefixes = {"mex.h"}, .StandIn = "mex.h"},
    // FBGEMM
    {.HeaderPrefixes = {"fbgemm_gpu/"},
     .Checks = {{"FBGEMM_LAUNCH_KERNEL", OtherLaunch}, {"FBGEMM_LAUNCH_DSA_KERNEL", OtherLaunch}}},
    // TensorFlow, JAX and XLA
    {.HeaderPrefixes = {"tensorflow/"},
     .Checks = {{"TF_RETURN_IF_CUDA_ERROR",     Call, "runtime", Returns, TensorFlow, "error"},
                {"TF_OP_REQUIRES_CUDA_SUCCESS", Call, "runtime", Returns, TensorFlow, "error"}}},
    {.HeaderPrefixes = {"jaxlib/gpu/"},
     .Checks = {{"JAX_RETURN_IF_ERROR",         Call, "", Returns, Jax, "", Block},
                {"JAX_THROW_IF_ERROR",          Call, "", Throws,  Jax, "", Block},
                {"JAX_FFI_RETURN_IF_GPU_ERROR", Call, "", Returns, Jax}},
     .StandIn = "jax.h"},
    {.HeaderPrefixes = {"xla/stream_executor/"},
     .Checks = {{"TF_RETURN_IF_ERROR", Call, "", Returns}},
     .StandIn = "xla.h"},
    // ONNX Runtime
    {.HeaderPrefixes = {"core/providers/cuda/"},
     .Checks = {{"CUDA_RETURN_IF_ERROR",   Call, "runtime", Returns, Onnx},
                {"CUBLAS_RETURN_IF_ERROR", Call, "cublas",  Returns, Onnx},
                {"CUDNN_RETURN_IF_ERROR",  Call, "cudnn",   Returns, Onnx},
                {"CUFFT_RETURN_IF_ERROR",  Call, "cufft",   Returns, Onnx},
                {"CURAND_RETURN_IF_ERROR", Call, "curand",  Returns, Onnx},
                {"CUDA_CALL_THROW",        Call, "runtime", Throws,  Onnx},
                {"CUBLAS_CALL_THROW",      Call, "cublas",  Throws,  Onnx},
                {"CUDNN_CALL_THROW",       Call, "cudnn",   Throws,  Onnx},
                {"CUFFT_CALL_THROW",       Call, "cufft",   Throws,  Onnx},
                {"CURAND_CALL_THROW",      Call, "curand",  Throws,  Onnx}},
     .StandIn = "onnxruntime.h"},
    // TensorRT's plugins
    {.HeaderPrefixes = {Plugin},
     .Checks = {{"PLUGIN_CUASSERT",     Call, "runtime", Throws,  Plugin},
                {"PLUGIN_CHECK_CUDA",   Call, "runtime", Returns, Plugin, "status"},
                {"PLUGIN_CUERROR",      Call, "runtime", Logs,    Plugin},
                {"PLUGIN_CUBLASASSERT", Call, "cublas",  Throws,  Plugin, "", Block},
                {"PLUGIN_CUDNNASSERT",  Call, "cudnn",   Throws,  Plugin, "", Block},
                {"PLUGIN_CHECK_CUDNN",  Call, "cudnn",   Returns, Plugin, "status"}}},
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

static const FrameworkCheck *findIn(const Framework &Known, StringRef Name) {
  auto Check = std::ranges::find(Known.Checks, Name, &FrameworkCheck::Name);
  return Check == Known.Checks.end() ? nullptr : &*Check;
}

const Framework *frameworkOfCheck(StringRef Name) {
  for (const Framework &Known : knownFrameworks())
    if (findIn(Known, Name))
      return &Known;
  return nullptr;
}

const FrameworkCheck *findFrameworkCheck(StringRef Name) {
  const Framework *Known = frameworkOfCheck(Name);
  return Known ? findIn(*Known, Name) : nullptr;
}

bool convertsStatus(StringRef Namespace, StringRef Function) {
  static constexpr std::pair<StringRef, StringRef> Table[] = {
      {"jax", "AsStatus"},
      {"onnxruntime", "CudaCall"},
      {"stream_executor", "ToStatus"}};
  return llvm::is_contained(Table, std::pair(Namespace, Function));
}

bool isOfThrowingFramework(StringRef Macro) {
  static constexpr StringRef Prefixes[] = {"TORCH_", "AT_", "C10_", "CAFFE_",
                                           "PADDLE_"};
  return llvm::any_of(
      Prefixes, [&](StringRef Prefix) { return Macro.starts_with(Prefix); });
}

bool isFrameworkLaunchCheck(StringRef Name) {
  const FrameworkCheck *Check = findFrameworkCheck(Name);
  return Check && Check->Takes != FrameworkCheck::Call;
}

llvm::ArrayRef<StringRef> frameworkRoots() {
  static constexpr StringRef Table[] = {"ATen",     "c10",      "torch",
                                        "pybind11", "nanobind", "cutlass",
                                        "cute",     "Python.h"};
  return Table;
}

bool isFrameworkHeaderName(StringRef Name) {
  return llvm::any_of(knownFrameworks(), [&](const Framework &Known) {
    return llvm::is_contained(Known.HeaderPrefixes, Name);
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
