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

TEST(NamingRules, AgreeWithTheRealHeaders) {
  Toolkit Installed = llvm::cantFail(findToolkit(defaultPlatform(), "", {}));
  if (Installed.IsBuiltin)
    GTEST_SKIP() << "there is no toolkit";
  std::string Code;
  for (const char *Header :
       {"cuda_runtime.h",  "cuda.h",       "cuda_profiler_api.h",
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
        "nvPTXCompiler.h", "cufile.h"})
    Code += llvm::formatv("#if __has_include(<{0}>)\n#include <{0}>\n#endif\n",
                          Header);
  std::vector<std::string> Arguments = {"-w",
                                        "-resource-dir=" CUTIDY_LLVM_LIBRARY_DIR
                                        "/clang/" CLANG_VERSION_MAJOR_STRING};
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
      EXPECT_EQ(resultByName(*Lib, Function->getName()) == ResultKind::Status,
                Statuses.libraryOf(Function->getReturnType()) == Lib)
          << Function->getName().str();
    }
  // The runtime and the driver alone have more.
  EXPECT_GT(Judged, 500U);
}

} // namespace
} // namespace cutidy
