#include "tool/frontend/Invocation.h"

#include "tool/frontend/BuiltinHeaders.h"
#include "clang/Basic/Version.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <dlfcn.h>

using namespace clang;

namespace cutidy {

/// The folder of Clang's own headers: beside the library that is loaded, else
/// where it was when cutidy was built.
static std::string resourceFolder() {
  Dl_info Library;
  if (dladdr(reinterpret_cast<void *>(&getClangFullVersion), &Library)) {
    std::string Beside = (llvm::sys::path::parent_path(Library.dli_fname) +
                          "/clang/" CLANG_VERSION_MAJOR_STRING)
                             .str();
    if (llvm::sys::fs::exists(Beside + "/include/stddef.h"))
      return Beside;
  }
  return CUTIDY_LLVM_LIBRARY_DIR "/clang/" CLANG_VERSION_MAJOR_STRING;
}

llvm::Expected<std::shared_ptr<CompilerInvocation>>
makeInvocation(const TranslationUnit &Input,
               const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Files) {
  std::string Resources = resourceFolder();
  if (!Files->exists(Resources + "/include/stddef.h"))
    return llvm::createStringError(
        "Clang's own headers are not in '" + Resources +
        "': install libclang-common-" CLANG_VERSION_MAJOR_STRING "-dev");
  std::string Headers = (BuiltinFolder + "/analysis").str();
  // The driver looks for GCC from its own place, so it is given one.
  std::string Driver = "/usr/bin/" + Input.Arguments.front();
  std::vector<const char *> Arguments = {Driver.c_str()};
  for (const std::string &Argument : llvm::drop_begin(Input.Arguments))
    Arguments.push_back(Argument.c_str());
  llvm::append_values(Arguments, "--no-default-config", "-resource-dir",
                      Resources.c_str(), "-isystem", Headers.c_str(),
                      "-D__CUTIDY_ANALYSIS__", "-Wno-everything", "-w",
                      "-ferror-limit=0", "-fno-spell-checking",
                      "-fno-caret-diagnostics", "-Xclang", "-frecovery-ast");

  TextDiagnosticBuffer Messages;
  DiagnosticOptions Quiet;
  CreateInvocationOptions Options;
  Options.VFS = Files;
  Options.Diags =
      CompilerInstance::createDiagnostics(*Files, Quiet, &Messages,
                                          /*ShouldOwnClient=*/false);
  Options.RecoverOnError = true;
  std::shared_ptr<CompilerInvocation> Invocation =
      createInvocation(Arguments, Options);
  if (!Invocation)
    return llvm::createStringError("Clang rejects the flags of '" + Input.File +
                                   "': " +
                                   (Messages.err_begin() == Messages.err_end()
                                        ? "they name no file"
                                        : Messages.err_begin()->second));
  Invocation->getFrontendOpts().DisableFree = false;
  return Invocation;
}

} // namespace cutidy
