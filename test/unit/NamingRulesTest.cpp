// Holds the rule that tells a function's result from its name against every
// real header that is installed. CPATH adds the headers of further libraries.

#include "checks/platform/NamingRules.h"
#include "checks/analysis/StatusTypes.h"
#include "tool/project/FindToolkit.h"
#include "clang/Basic/Version.h"
#include "clang/Frontend/ASTUnit.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/Support/FormatVariadic.h"
#include "gtest/gtest.h"

namespace cutidy {
namespace {

void collectDeclared(const clang::DeclContext &Scope,
                     std::vector<const clang::FunctionDecl *> &To) {
  for (const clang::Decl *Declared : Scope.decls())
    if (const auto *Linkage = llvm::dyn_cast<clang::LinkageSpecDecl>(Declared))
      collectDeclared(*Linkage, To);
    else if (const clang::FunctionDecl *Function = Declared->getAsFunction();
             Function && Function->getIdentifier())
      To.push_back(Function);
}

/// Returns how many functions those of \p Headers that are installed declare.
unsigned judgeHeaders(const Toolkit &Installed,
                      std::initializer_list<const char *> Headers,
                      std::vector<std::string> Arguments = {}) {
  std::string Code;
  for (const char *Header : Headers)
    Code += llvm::formatv("#if __has_include(<{0}>)\n#include <{0}>\n#endif\n",
                          Header);
  llvm::append_values(Arguments, "-w",
                      "-resource-dir=" CUTIDY_LLVM_LIBRARY_DIR
                      "/clang/" CLANG_VERSION_MAJOR_STRING);
  for (const std::string &Folder : Installed.IncludeFolders)
    Arguments.push_back("-I" + Folder);
  std::unique_ptr<clang::ASTUnit> AST =
      clang::tooling::buildASTFromCodeWithArgs(Code, Arguments, "all.cpp",
                                               "/usr/bin/clang++");

  std::vector<const clang::FunctionDecl *> Functions;
  collectDeclared(*AST->getASTContext().getTranslationUnitDecl(), Functions);
  StatusTypes Statuses({});
  unsigned Judged = 0;
  for (const clang::FunctionDecl *Function : Functions)
    if (const Library *Lib = libraryByName(Function->getName())) {
      ++Judged;
      const Library *Result = Statuses.libraryOf(Function->getReturnType());
      EXPECT_EQ(resultByName(*Lib, Function->getName()) == ResultKind::Status,
                Result && Result->Type == Lib->Type)
          << Function->getName().str();
    }
  return Judged;
}

TEST(NamingRules, AgreeWithTheRealCudaHeaders) {
  Toolkit Cuda =
      llvm::cantFail(findToolkit(platform(PlatformId::Cuda), "", {}));
  if (Cuda.IsBuiltin)
    GTEST_SKIP() << "there is no toolkit";
  // The runtime and the driver alone have more.
  EXPECT_GT(judgeHeaders(
                Cuda, {"cuda_runtime.h",  "cuda.h",       "cuda_profiler_api.h",
                       "cuComplex.h",     "cublas_v2.h",  "cublasLt.h",
                       "cublasXt.h",      "cublasmp.h",   "cufftXt.h",
                       "curand.h",        "cusparse.h",   "cusparseLt.h",
                       "cusolverDn.h",    "cusolverSp.h", "cusolverMp.h",
                       "cudnn.h",         "nccl.h",       "nvrtc.h",
                       "nvJitLink.h",     "cupti.h",      "npp.h",
                       "nvjpeg.h",        "nvml.h",       "cutensor.h",
                       "cutensorMg.h",    "cudss.h",      "custatevec.h",
                       "nvcomp.h",        "nvcomp/lz4.h", "optix_stubs.h",
                       "nvEncodeAPI.h",   "nvvm.h",       "nvFatbin.h",
                       "nvPTXCompiler.h", "cufile.h"}),
            500U);
}

TEST(NamingRules, AgreeWithTheRealHipHeaders) {
  Toolkit Rocm = llvm::cantFail(findToolkit(platform(PlatformId::Hip), "", {}));
  if (Rocm.IsBuiltin)
    GTEST_SKIP() << "ROCm is not installed";
  EXPECT_GT(
      judgeHeaders(Rocm,
                   {"hip/hip_runtime.h", "hip/hiprtc.h", "hipblas/hipblas.h",
                    "hipfft/hipfftXt.h", "hiprand/hiprand.h",
                    "hipsparse/hipsparse.h", "hipsolver/hipsolver.h",
                    "rocblas/rocblas.h", "rocfft/rocfft.h", "rocrand/rocrand.h",
                    "rocsparse/rocsparse.h", "rocsolver/rocsolver.h",
                    "miopen/miopen.h", "rccl/rccl.h"},
                   {"-D__HIP_PLATFORM_AMD__"}),
      200U);
}

} // namespace
} // namespace cutidy
