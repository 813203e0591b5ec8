#include "checks/platform/Libraries.h"
#include "clang/AST/Decl.h"

using namespace clang;

namespace cutidy {

ArrayRef<Library> knownLibraries() {
  // clang-format off
  static const Library Table[] = {
    // key        title               type                tag                success                    prefix      benign
    {"runtime",   "the CUDA runtime", "cudaError_t",      "cudaError",       "cudaSuccess",             "cuda",     "cudaErrorNotReady"},
    {"driver",    "the CUDA driver",  "CUresult",         "cudaError_enum",  "CUDA_SUCCESS",            "cu",       "CUDA_ERROR_NOT_READY"},
    {"cublas",    "cuBLAS",           "cublasStatus_t",   "",                "CUBLAS_STATUS_SUCCESS",   "cublas",   ""},
    {"cufft",     "cuFFT",            "cufftResult",      "cufftResult_t",   "CUFFT_SUCCESS",           "cufft",    ""},
    {"curand",    "cuRAND",           "curandStatus_t",   "curandStatus",    "CURAND_STATUS_SUCCESS",   "curand",   ""},
    {"cusparse",  "cuSPARSE",         "cusparseStatus_t", "",                "CUSPARSE_STATUS_SUCCESS", "cusparse", ""},
    {"cusolver",  "cuSOLVER",         "cusolverStatus_t", "",                "CUSOLVER_STATUS_SUCCESS", "cusolver", ""},
    {"cudnn",     "cuDNN",            "cudnnStatus_t",    "",                "CUDNN_STATUS_SUCCESS",    "cudnn",    ""},
    {"nccl",      "NCCL",             "ncclResult_t",     "",                "ncclSuccess",             "nccl",     "ncclInProgress"},
    {"nvrtc",     "NVRTC",            "nvrtcResult",      "",                "NVRTC_SUCCESS",           "nvrtc",    ""},
    {"nvjitlink", "nvJitLink",        "nvJitLinkResult",  "",                "NVJITLINK_SUCCESS",       "nvJitLink", ""},
    {"cupti",     "CUPTI",            "CUptiResult",      "",                "CUPTI_SUCCESS",           "cupti",    ""},
    {"npp",       "NPP",              "NppStatus",        "",                "NPP_SUCCESS",             "npp",      ""},
    {"nvjpeg",    "nvJPEG",           "nvjpegStatus_t",   "",                "NVJPEG_STATUS_SUCCESS",   "nvjpeg",   ""},
    {"nvml",      "NVML",             "nvmlReturn_t",     "nvmlReturn_enum", "NVML_SUCCESS",            "nvml",     ""},
  };
  // clang-format on
  return Table;
}

bool hasName(const NamedDecl &Named, StringRef Name) {
  if (!Named.getIdentifier() || !Name.ends_with(Named.getName()))
    return false;
  Name.consume_front("::");
  return Name == Named.getName() || Name == Named.getQualifiedNameAsString();
}

StatusTypes::StatusTypes(ArrayRef<std::string> Names) {
  for (const std::string &Name : Names)
    Configured.push_back(
        {.Key = Name, .Title = Name, .Type = Name, .IsConfigured = true});
}

const Library *StatusTypes::configuredAs(const NamedDecl &Name) const {
  for (const Library &Added : Configured)
    if (hasName(Name, Added.Type))
      return &Added;
  return nullptr;
}

const Library *StatusTypes::libraryOf(QualType Type) const {
  if (Type.isNull())
    return nullptr;
  Type = Type.getNonReferenceType();

  const NamedDecl *Name = nullptr;
  if (const TagDecl *Tag = Type->getAsTagDecl())
    Name = Tag->getIdentifier() ? static_cast<const NamedDecl *>(Tag)
                                : Tag->getTypedefNameForAnonDecl();
  if (Name && Type->isEnumeralType())
    for (const Library &Known : knownLibraries())
      if (Name->getName() == Known.Tag || Name->getName() == Known.Type)
        return &Known;
  if (Configured.empty())
    return nullptr;

  // A configured type may be a plain int under a name.
  for (const auto *Alias = Type->getAs<TypedefType>(); Alias;
       Alias = Alias->desugar()->getAs<TypedefType>())
    if (const Library *Added = configuredAs(*Alias->getDecl()))
      return Added;
  return Name ? configuredAs(*Name) : nullptr;
}

} // namespace cutidy
