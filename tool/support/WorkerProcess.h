// The child's side of a worker.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <string>
#include <sys/types.h>

namespace cutidy {

/// Exit statuses that neither LLVM nor a sanitizer uses.
enum class WorkerExit {
  Answered = 0,
  /// The output is the message of an error.
  Refused = 80,
  OutOfMemory,
  OutOfStack,
};

/// Runs \p Work on a large stack, writes its result to \p Output and exits.
[[noreturn]] void
becomeWorker(pid_t Parent, int Output,
             llvm::function_ref<llvm::Expected<std::string>()> Work);

} // namespace cutidy
