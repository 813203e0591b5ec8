#include "checks/platform/Libraries.h"
#include "checks/platform/Platform.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <bitset>

namespace cutidy {

using llvm::StringRef;

static Library onHip(Library Row, StringRef Mirrors = "") {
  Row.Gpu = PlatformId::Hip;
  Row.Mirrors = Mirrors;
  return Row;
}

static Library onAll(Library Row) {
  Row.Gpu = std::nullopt;
  return Row;
}

llvm::ArrayRef<Library> knownLibraries() {
  using enum LibraryKind;
  // clang-format off
  static const Library Table[] = {
    // key        title               type                tag                success                    prefix
    {"runtime",   "the CUDA runtime", "cudaError_t",      "cudaError",       "cudaSuccess",             "cuda", Runtime, "cudaErrorNotReady"},
    {"driver",    "the CUDA driver",  "CUresult",         "cudaError_enum",  "CUDA_SUCCESS",            "cu", Driver, "CUDA_ERROR_NOT_READY"},
    {"cublas",    "cuBLAS",           "cublasStatus_t",   "",                "CUBLAS_STATUS_SUCCESS",   "cublas"},
    {"cufft",     "cuFFT",            "cufftResult",      "cufftResult_t",   "CUFFT_SUCCESS",           "cufft"},
    {"curand",    "cuRAND",           "curandStatus_t",   "curandStatus",    "CURAND_STATUS_SUCCESS",   "curand"},
    {"cusparse",  "cuSPARSE",         "cusparseStatus_t", "",                "CUSPARSE_STATUS_SUCCESS", "cusparse"},
    {"cusolver",  "cuSOLVER",         "cusolverStatus_t", "",                "CUSOLVER_STATUS_SUCCESS", "cusolver"},
    {"cudnn",     "cuDNN",            "cudnnStatus_t",    "",                "CUDNN_STATUS_SUCCESS",    "cudnn"},
    onAll({"nccl", "NCCL",            "ncclResult_t",     "",                "ncclSuccess",             "nccl", Optional, "ncclInProgress"}),
    {"nvrtc",     "NVRTC",            "nvrtcResult",      "",                "NVRTC_SUCCESS",           "nvrtc"},
    {"nvjitlink", "nvJitLink",        "nvJitLinkResult",  "",                "NVJITLINK_SUCCESS",       "nvJitLink"},
    {"cupti",     "CUPTI",            "CUptiResult",      "",                "CUPTI_SUCCESS",           "cupti"},
    {"npp",       "NPP",              "NppStatus",        "",                "NPP_SUCCESS",             "npp", Optional, "", "is", true},
    {"nvjpeg",    "nvJPEG",           "nvjpegStatus_t",   "",                "NVJPEG_STATUS_SUCCESS",   "nvjpeg"},
    {"nvml",      "NVML",             "nvmlReturn_t",     "nvmlReturn_enum", "NVML_SUCCESS",            "nvml"},
    {"cutensor",  "cuTENSOR",         "cutensorStatus_t", "",                "CUTENSOR_STATUS_SUCCESS", "cutensor"},
    {"cudss",     "cuDSS",            "cudssStatus_t",    "",                "CUDSS_STATUS_SUCCESS",    "cudss"},
    {"cublasmp",  "cuBLASMp",         "cublasMpStatus_t", "",                "CUBLASMP_STATUS_SUCCESS", "cublasMp"},
    {"custatevec", "cuStateVec",      "custatevecStatus_t", "",              "CUSTATEVEC_STATUS_SUCCESS", "custatevec"},
    {"nvcomp",    "nvCOMP",           "nvcompStatus_t",   "",                "nvcompSuccess",           "nvcomp"},
    {"optix",     "OptiX",            "OptixResult",      "",                "OPTIX_SUCCESS",           "optix"},
    {"nvenc",     "NVENC",            "NVENCSTATUS",      "_NVENCSTATUS",    "NV_ENC_SUCCESS",          "NvEnc", Optional, "NV_ENC_ERR_NEED_MORE_INPUT"},
    {"nvvm",      "NVVM",             "nvvmResult",       "",                "NVVM_SUCCESS",            "nvvm"},
    {"nvfatbin",  "nvFatbin",         "nvFatbinResult",   "",                "NVFATBIN_SUCCESS",        "nvFatbin"},
    {"nvptxcompiler", "nvPTXCompiler", "nvPTXCompileResult", "",             "NVPTXCOMPILE_SUCCESS",    "nvPTXCompiler", Optional, "NVPTXCOMPILE_PARSE_ONLY_SUCCESS"},
    {"cutlass",   "CUTLASS",          "cutlass::Status",  "",                "kSuccess",                "cutlass"},
    {.Key = "cufile", .Title = "cuFile", .Type = "CUfileError_t", .Tag = "CUfileError", .Prefix = "cuFile", .IsStruct = true},
    onHip({"hip",       "the HIP runtime", "hipError_t",   "",                  "hipSuccess",               "hip", Runtime, "hipErrorNotReady"}, "runtime"),
    onHip({"hiprtc",    "hipRTC",    "hiprtcResult",       "",                  "HIPRTC_SUCCESS",           "hiprtc"},    "nvrtc"),
    onHip({"hipblas",   "hipBLAS",   "hipblasStatus_t",    "",                  "HIPBLAS_STATUS_SUCCESS",   "hipblas"},   "cublas"),
    onHip({"hipfft",    "hipFFT",    "hipfftResult",       "hipfftResult_t",    "HIPFFT_SUCCESS",           "hipfft"},    "cufft"),
    onHip({"hiprand",   "hipRAND",   "hiprandStatus_t",    "hiprandStatus",     "HIPRAND_STATUS_SUCCESS",   "hiprand"},   "curand"),
    onHip({"hipsparse", "hipSPARSE", "hipsparseStatus_t",  "",                  "HIPSPARSE_STATUS_SUCCESS", "hipsparse"}, "cusparse"),
    onHip({"hipsolver", "hipSOLVER", "hipsolverStatus_t",  "",                  "HIPSOLVER_STATUS_SUCCESS", "hipsolver"}, "cusolver"),
    onHip({"rocblas",   "rocBLAS",   "rocblas_status",     "rocblas_status_",   "rocblas_status_success",   "rocblas_"}),
    onHip({"rocfft",    "rocFFT",    "rocfft_status",      "rocfft_status_e",   "rocfft_status_success",    "rocfft_"}),
    onHip({"rocrand",   "rocRAND",   "rocrand_status",     "",                  "ROCRAND_STATUS_SUCCESS",   "rocrand_"}),
    onHip({"rocsparse", "rocSPARSE", "rocsparse_status",   "rocsparse_status_", "rocsparse_status_success", "rocsparse_"}),
    onHip({"miopen",    "MIOpen",    "miopenStatus_t",     "",                  "miopenStatusSuccess",      "miopen"}),
    // Its status is rocBLAS's, so only the names of its functions lead here.
    onHip({"rocsolver", "rocSOLVER", "rocblas_status",     "rocblas_status_",   "rocblas_status_success",   "rocsolver_"}),
  };
  // clang-format on
  return Table;
}

const Library *findLibrary(StringRef Key) {
  for (const Library &Lib : knownLibraries())
    if (Lib.Key == Key)
      return &Lib;
  return nullptr;
}

/// Returns the library with the longest prefix among those that \p Matches
/// accepts, so that cublasMpGemm is not taken for a function of cuBLAS.
static const Library *
bestMatch(llvm::function_ref<bool(const Library &)> Matches) {
  const Library *Best = nullptr;
  for (const Library &Lib : knownLibraries())
    if ((!Best || Lib.Prefix.size() > Best->Prefix.size()) && Matches(Lib))
      Best = &Lib;
  return Best;
}

/// Whether \p Name has the first two letters of some library's prefix. This
/// spares most identifiers of a project a walk through the table.
static bool mayHaveLibraryPrefix(StringRef Name) {
  auto IndexOf = [](StringRef Word) {
    return uint8_t(llvm::toLower(Word[0])) << 8 |
           uint8_t(llvm::toLower(Word[1]));
  };
  static const auto Known = [&] {
    std::bitset<1 << 16> Starts;
    for (const Library &Lib : knownLibraries())
      Starts.set(IndexOf(Lib.Prefix));
    return Starts;
  }();
  return Name.size() > 2 && Known[IndexOf(Name)];
}

const Library *libraryByName(StringRef Name) {
  if (!mayHaveLibraryPrefix(Name))
    return nullptr;
  return bestMatch([&](const Library &Lib) {
    StringRef Rest = Name;
    if (!Rest.consume_front(Lib.Prefix) || Rest.empty())
      return false;
    Rest = Rest.drop_front(Lib.PrefixLetters.contains(Rest.front()));
    return !Rest.empty() && (Lib.isSnakeCase() || llvm::isUpper(Rest.front()));
  });
}

std::string originalNameOf(StringRef Name) {
  for (const Library &Lib : knownLibraries())
    if (!Lib.Mirrors.empty() && Name.starts_with(Lib.Prefix) &&
        libraryByName(Name) == &Lib)
      return (findLibrary(Lib.Mirrors)->Prefix + Name.substr(Lib.Prefix.size()))
          .str();
  return Name.str();
}

const Library *libraryOfAnyName(StringRef Name) {
  for (const Library &Lib : knownLibraries())
    if (Name == Lib.Type || Name == Lib.Tag || Name == Lib.Success)
      return &Lib;
  if (const Library *Lib = libraryByName(Name))
    return Lib;
  // Constants are in capitals, and some libraries begin their types with one.
  return bestMatch([&](const Library &Lib) {
    if (!Name.starts_with_insensitive(Lib.Prefix) ||
        !llvm::isUpper(Name.front()) || Name.size() == Lib.Prefix.size())
      return false;
    char Next = Name[Lib.Prefix.size()];
    if (Name.starts_with(Lib.Prefix.upper()))
      return Next == '_' || llvm::isLower(Next) ||
             (!Lib.isInEveryToolkit() && Name.contains('_'));
    return !Lib.isInEveryToolkit();
  });
}

bool looksLikeGpuName(StringRef Name) {
  if (Name.size() < 4 || !mayHaveLibraryPrefix(Name))
    return false;
  return llvm::any_of(knownLibraries(), [&](const Library &Lib) {
    if (!Name.starts_with_insensitive(Lib.Prefix))
      return false;
    // Two letters begin many words, so their case has to fit: cuInit, CUresult.
    return Lib.Prefix.size() > 2 ||
           (llvm::isUpper(Name[0]) == llvm::isUpper(Name[1]) &&
            (llvm::isUpper(Name[1]) ? llvm::isLower(Name[2])
                                    : llvm::isUpper(Name[2])));
  });
}

bool looksLikeCheckName(StringRef Name) {
  static constexpr llvm::StringLiteral Words[] = {"check",  "Chk",    "CHK",
                                                  "assert", "verify", "safe",
                                                  "throw",  "fail",   "Err"};
  if (isLastErrorFunction(Name))
    return false;
  // These are parts of the libraries' own names.
  for (StringRef Part : {"Checkpoint", "AlgoCheck", "_check_matrix_"})
    if (Name.contains(Part))
      return false;
  return Name.ends_with("Call") || Name.ends_with("chk") ||
         Name.ends_with("Try") || llvm::any_of(Words, [&](StringRef Word) {
           // Some are matched with their case, as they would also be found in
           // "Deferred" and "LaunchKernel".
           return llvm::isUpper(Word.front()) ? Name.contains(Word)
                                              : Name.contains_insensitive(Word);
         });
}

bool isHeaderOf(const Library &Lib, StringRef Header) {
  return !Lib.isInEveryToolkit() &&
         llvm::sys::path::filename(Header).starts_with_insensitive(
             Lib.Prefix.rtrim('_'));
}

} // namespace cutidy
