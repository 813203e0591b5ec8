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

/// The first byte of a message from a worker.
enum class WorkerMessage : char { Partial, Last };

/// Prepares a subprocess for parsing, runs \p RunTask on a large stack, and
/// exits. The result or the error is sent to \p Parent, unless that is null.
[[noreturn]] void
runAsWorker(const Subprocess *Parent,
            llvm::function_ref<llvm::Expected<std::string>()> RunTask);

/// Sends the parent a result ahead of the task's own.
void sendPartialResult(llvm::StringRef Bytes);

/// Forks this worker, and returns true in the copy. The original passes the
/// copy's partial results on, and returns false once the copy has ended.
bool forkWorker(const ResourceLimits &Limits);

} // namespace cutidy
