// Runs a FrontendAction for a CompileCommand. This is the only code that sets
// up a CompilerInstance.
#pragma once

#include "tool/frontend/recovery/TolerantParse.h"
#include "tool/project/command/CompileCommand.h"
#include "tool/support/FileSystem.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/FrontendAction.h"
#include "llvm/Support/Error.h"

namespace cutidy {

/// Runs \p Action on the file of \p Command, with options that keep the parse
/// going through errors. \p Configure can change those options first.
///
/// Errors in the code go to \p Parse. A returned error means that Clang could
/// not start.
llvm::Error
runFrontend(const CompileCommand &Command, const FileSystemPtr &Files,
            TolerantParse &Parse, clang::FrontendAction &Action,
            llvm::function_ref<void(clang::CompilerInvocation &)> Configure);

} // namespace cutidy
