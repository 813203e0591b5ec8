// The child's side of a worker.
#pragma once

#include "tool/support/Subprocess.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <string>

namespace cutidy {

/// Exit statuses that neither LLVM nor a sanitizer uses.
enum class WorkerExit {
  Answered = 0,
  /// The output is the message of an error.
  Refused = 80,
  OutOfMemory,
  OutOfStack,
};

/// Prepares a subprocess for parsing, runs \p Work on a large stack, and exits.
/// The result or the error is sent to \p Parent, unless that is null.
[[noreturn]] void
runAsWorker(const Subprocess *Parent,
            llvm::function_ref<llvm::Expected<std::string>()> Work);

} // namespace cutidy
