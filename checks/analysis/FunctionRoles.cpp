#include "checks/analysis/FunctionRoles.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cutidy {

static Role roleByName(StringRef Name) {
  // The suffixes of the per-thread default stream.
  Name.consume_back("_ptsz");
  Name.consume_back("_ptds");
  return llvm::StringSwitch<Role>(Name)
      .Case("cudaGetLastError", Role::TakesLastError)
      .Case("cudaPeekAtLastError", Role::PeeksLastError)
      .Case("cublasGetError", Role::TakesLegacyError)
      .Cases({"cudaGetErrorString", "cudaGetErrorName", "cuGetErrorString",
              "cuGetErrorName", "cuptiGetResultString", "cuptiGetErrorMessage"},
             Role::Describes)
      .Cases({"cudaDeviceSynchronize", "cudaThreadSynchronize",
              "cudaStreamSynchronize", "cudaEventSynchronize", "cudaMemcpy"},
             Role::Synchronizes)
      .Cases({"cudaStreamQuery", "cudaEventQuery", "cuStreamQuery",
              "cuEventQuery"},
             Role::Polls)
      .Cases({"cudaGetDeviceCount", "cudaDeviceEnablePeerAccess",
              "cuDeviceGetCount", "cuCtxEnablePeerAccess"},
             Role::FailsRoutinely)
      .Case("nvrtcCompileProgram", Role::LeavesLog)
      .Cases({"MPI_Abort", "mexErrMsgTxt", "mexErrMsgIdAndTxt"}, Role::Stops)
      .Default(Role::Ordinary);
}

static bool isLegacyCublas(const FunctionDecl &Function) {
  if (!Function.getName().starts_with("cublas") ||
      Function.getReturnType()->isEnumeralType())
    return false;
  const SourceManager &SM = Function.getASTContext().getSourceManager();
  SourceLocation Declared =
      SM.getFileLoc(Function.getFirstDecl()->getLocation());
  return llvm::sys::path::filename(SM.getFilename(Declared)) == "cublas.h";
}

static bool isCubAlgorithm(const FunctionDecl &Function) {
  const auto *Owner = dyn_cast<CXXRecordDecl>(Function.getDeclContext());
  return Owner && Owner->getName().starts_with("Device") &&
         Function.getReturnType()->isEnumeralType() &&
         outermostNamespaceOf(Function) == "cub";
}

Role roleOf(const FunctionDecl *Function) {
  if (!Function || !Function->getIdentifier())
    return Role::Ordinary;
  if (!Function->getDeclContext()->getRedeclContext()->isTranslationUnit())
    return isCubAlgorithm(*Function) ? Role::CubAlgorithm : Role::Ordinary;
  return isLegacyCublas(*Function) ? Role::LegacyCublas
                                   : roleByName(Function->getName());
}

StringRef outermostNamespaceOf(const Decl &Declared) {
  StringRef Name;
  for (const DeclContext *Scope = Declared.getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(Scope))
      Name = Namespace->getName();
  return Name;
}

} // namespace cutidy
