// Sets up a forked child to run a parse: its stack, its heap, and handlers that
// turn fatal errors into exit statuses.
#pragma once

#include "tool/support/Subprocess.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <string>

namespace cutidy {

/// A worker's exit status. Those for failures are used by neither LLVM nor a
/// sanitizer.
enum class WorkerExit {
  Success = 0,
  /// The worker has sent an error message instead of a result.
  Error = 80,
  OutOfMemory,
  OutOfStack,
};

/// Prepares a subprocess for parsing, runs \p RunTask on a large stack, and
/// exits. The result or the error is sent to \p Parent, unless that is null.
[[noreturn]] void
runAsWorker(const Subprocess *Parent,
            llvm::function_ref<llvm::Expected<std::string>()> RunTask);

} // namespace cutidy
