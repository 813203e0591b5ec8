// Runs tasks in child processes, so that a crash, a hang or a runaway
// allocation costs one task.
#pragma once

#include "tool/support/Subprocess.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <string>

namespace cutidy {

struct WorkerLimits {
  /// The number of workers that run at once, or 0 for one per core.
  unsigned Jobs = 0;
  ResourceLimits PerTask;

  unsigned workerCount() const;
};

/// Calls \p RunTask for each index below \p Count, in that order, each in a
/// forked copy of this process. As each task ends, \p OnFinished is called in
/// this process with the task's result, or with an error that says what became
/// of the worker. \p OnPartial gets what a task gives to sendPartialResult().
/// Workers die with this process.
void runInWorkers(
    size_t Count, const WorkerLimits &Limits,
    llvm::function_ref<llvm::Expected<std::string>(size_t)> RunTask,
    llvm::function_ref<void(size_t, llvm::Expected<std::string>)> OnFinished,
    llvm::function_ref<void(size_t, llvm::StringRef)> OnPartial = {});

} // namespace cutidy
