// Runs tasks in child processes, so that a crash, a hang or a runaway
// allocation costs one task.
#pragma once

#include "tool/support/Subprocess.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <string>

namespace cutidy {

struct WorkerLimits {
  /// How many run at once; 0 for one per core.
  unsigned Jobs = 0;
  ResourceLimits PerTask;
};

/// Calls \p Work for each index below \p Count, in that order, each in a copy
/// of this process. \p Done gets its bytes here, in the order of completion, or
/// an error that says what became of the worker. Workers die with this process.
void runInWorkers(
    size_t Count, const WorkerLimits &Limits,
    llvm::function_ref<llvm::Expected<std::string>(size_t)> Work,
    llvm::function_ref<void(size_t, llvm::Expected<std::string>)> Done);

} // namespace cutidy
