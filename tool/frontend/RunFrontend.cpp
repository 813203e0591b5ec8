#include "tool/frontend/RunFrontend.h"
#include "tool/frontend/BuiltinHeaders.h"
#include "tool/frontend/SystemIncludes.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/TextDiagnosticBuffer.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;

namespace cutidy {

static llvm::Expected<std::shared_ptr<CompilerInvocation>>
makeInvocation(const CompileCommand &Command, const FileSystemPtr &Files) {
  std::vector<std::string> Arguments = Command.arguments();
  // The driver looks for GCC relative to its own path, so it is given one.
  Arguments.front().insert(0, "/usr/bin/");
  llvm::append_values(
      Arguments, "--no-default-config", "-resource-dir", ResourceFolder.str(),
      "-isystem", (BuiltinFolder + "/analysis").str(), "-D__CUTIDY_ANALYSIS__",
      "-Wno-unknown-warning-option", "-ferror-limit=0", "-fno-spell-checking",
      "-fno-caret-diagnostics", "-Xclang", "-frecovery-ast");

  if (!Command.HeedsWarnings)
    llvm::append_values(Arguments, "-Wno-everything", "-w");

  TextDiagnosticBuffer Messages;
  DiagnosticOptions Quiet;
  CreateInvocationOptions Options;
  Options.VFS = Files;
  Options.Diags = CompilerInstance::createDiagnostics(
      *Files, Quiet, &Messages, /*ShouldOwnClient=*/false);
  Options.RecoverOnError = true;
  std::shared_ptr<CompilerInvocation> Invocation = createInvocation(
      llvm::map_to_vector(Arguments,
                          [](const std::string &Word) { return Word.c_str(); }),
      Options);
  if (!Invocation)
    return llvm::createStringError("Clang rejects the flags of '" +
                                   Command.File + "': " +
                                   (Messages.err_begin() == Messages.err_end()
                                        ? "they name no file"
                                        : Messages.err_begin()->second));
  Invocation->getFrontendOpts().DisableFree = false;
  useBuiltinSystemHeaders(*Invocation, *Files);
  return Invocation;
}

llvm::Error
runFrontend(const CompileCommand &Command, const FileSystemPtr &Files,
            TolerantParse &Parse, FrontendAction &Action,
            llvm::function_ref<void(CompilerInvocation &)> Configure) {
  auto Invocation = makeInvocation(Command, Files);
  if (!Invocation)
    return Invocation.takeError();
  Configure(**Invocation);
  CompilerInstance Compiler(std::move(*Invocation));
  Compiler.setVirtualFileSystem(Files);
  Compiler.createDiagnostics(&Parse, /*ShouldOwnClient=*/false);
  Compiler.ExecuteAction(Action);
  return llvm::Error::success();
}

} // namespace cutidy
