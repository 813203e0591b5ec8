#include "checks/platform/NamingRules.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace cutidy {

/// Projects name much of their own code cudaSomething or hipSomething, so for
/// a runtime or a driver the word after the prefix has to be one of these.
static bool hasKnownTopic(StringRef Rest) {
  static constexpr llvm::StringLiteral Topics =
      "Array Bind Checkpoint Choose Configure Coredump Create Ctx D3D Destroy "
      "Dev Driver "
      "Drv EGL Event Ext Flush Free Func GL Get Graph Green Host "
      "Import Init Ipc Kernel Launch Library Link Logs Malloc Mem Mipmapped "
      "Module Multicast Occupancy Param Peek Pointer Profiler Runtime Set "
      "Signal Stream Surf Tensor Tex Thread Unbind User VDPAU Wait";
  return llvm::any_of(llvm::split(Topics, ' '),
                      [&](StringRef Topic) { return Rest.starts_with(Topic); });
}

/// A `*` at either end of \p Pattern stands for any text.
static bool matches(StringRef Pattern, StringRef Name) {
  if (Pattern.consume_front("*"))
    return Name.ends_with(Pattern);
  return Pattern.consume_back("*") ? Name.starts_with(Pattern)
                                   : Name == Pattern;
}

ResultKind resultByName(const Library &Lib, StringRef Function) {
  using enum ResultKind;
  // A function returns its library's status unless it is listed here. The first
  // row that matches counts.
  static constexpr std::pair<ResultKind, llvm::StringLiteral> Exceptions[] = {
      {Status,
       "cuGetErrorName cuGetErrorString cudaGetLastError cudaPeekAtLastError "
       "cuptiGetLastError cuptiGetErrorMessage "
       "nvrtcGetErrorLog* nvJitLinkGetErrorLog* nvPTXCompilerGetErrorLog* "
       "cublasGetVersion* cublasLtGetProperty cublasMpGetVersion "
       "cufftGetVersion curandGetVersion cusparseGetVersion "
       "cusolverGetVersion cuptiGetVersion ncclGetVersion cuFileGetVersion "
       "cudssGetVersion nvPTXCompilerGetVersion optixCoopVecMatrix* "
       "cudaDriverGetVersion cudaRuntimeGetVersion cuDriverGetVersion "
       "cusparseLtGetVersion cusolverMpGetVersion "
       "hipRegisterA* hipRemoveA* "
       "hipDriverGetVersion hipRuntimeGetVersion hipDrvGetError* "
       "hipfftGetVersion "
       "hiprandGetVersion hipsparseGetVersion hipblasLtGetVersion "
       "miopenGetVersion"},
      {Other, "cudnnGetLastErrorString"},
      {Text, "*ErrorString *ErrorName *GetStatusString *GetStatusName "
             "ncclGetLastError *StatusToString *_status_to_string "
             "rocsparse_get_status_* hipApiName hipKernelNameRef*"},
      {Other,
       "*GetVersion *GetCudartVersion cudnnGetMaxDeviceVersion "
       "nppGetLibVersion cudaCreateChannelDesc* cudaGetParameterBuffer* "
       "cudaGraphSetConditional cudaGetCurrentGraphExec "
       "cublasXerbla cublasLtDisableCpuInstructionsSetMask cublasMpNumroc "
       "cusolverMpNUMROC "
       "cusparseGetMatDiagType cusparseGetMatFillMode cusparseGetMatIndexBase "
       "cusparseGetMatType ncclResetDebugInit "
       "nppiMalloc* nppsMalloc* nppiFree nppsFree nppGetGpu* nppGetMaxThreads* "
       "nppGetStream nppGetStreamMaxThreadsPerSM nppGetStreamNumSMs "
       "cuFileRead cuFileWrite cuFileUseCount cuFileHandleDeregister "
       "cuFileBatchIODestroy "
       "hipCreateChannelDesc* hipExtLaunchKernelGGL hipLaunchKernelGGL "
       "hipGetStreamDeviceId "
       "hipsparseGetMatDiagType hipsparseGetMatFillMode "
       "hipsparseGetMatIndexBase hipsparseGetMatType "
       "rocsparse_get_mat_* rocblas_initialize rocblas_abort rocblas_is_* "
       "rocblas_pointer_to_mode "
       "rocblas_device_malloc_success "
       "rocblas_device_malloc_set_default_memory_size "
       // These are rocRAND's device functions.
       "rocrand_init rocrand_uniform* rocrand_normal* rocrand_log_normal* "
       "rocrand_poisson* rocrand_discrete* "
       // These are OptiX's device functions.
       "optixGet* optixSet* optixIs* optixTra* optixHit* optixMake* "
       "optixReport* optixIgnore* optixTerminate* optixThrow* optixInvoke "
       "optixReorder optixUndefinedValue optixDirectCall optixContinuationCall "
       "optixTexFootprint* optixCoopVec*"}};
  for (auto [Kind, Patterns] : Exceptions)
    if (llvm::any_of(llvm::split(Patterns, ' '), [&](StringRef Pattern) {
          return matches(Pattern, Function);
        }))
      return Kind;
  // A library whose status is in a namespace has methods, and no such rule.
  if (Lib.Type.contains("::") ||
      (Lib.isInEveryToolkit() &&
       !hasKnownTopic(Function.drop_front(Lib.Prefix.size()))))
    return Unknown;
  return Status;
}

} // namespace cutidy
