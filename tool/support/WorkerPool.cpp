#include "tool/support/WorkerPool.h"
#include "tool/support/WorkerProcess.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/Threading.h"
#include <vector>

namespace cutidy {
namespace {

struct Worker {
  size_t Task = 0;
  std::unique_ptr<Subprocess> Process;
};

llvm::Expected<std::string> collectResult(Subprocess &Process,
                                          std::string Output) {
  llvm::Expected<int> Status = Process.waitForExit();
  if (!Status)
    return Status.takeError();
  switch (static_cast<WorkerExit>(*Status)) {
  case WorkerExit::Success:
    return Output;
  case WorkerExit::Error:
    return llvm::createStringError(Output);
  case WorkerExit::OutOfMemory:
    return llvm::createStringError("its worker ran out of memory");
  case WorkerExit::OutOfStack:
    return llvm::createStringError(
        "its code is nested too deeply; split the longest statement");
  }
  return llvm::createStringError("its worker crashed (exit status %d)",
                                 *Status);
}

} // namespace

unsigned WorkerLimits::workerCount() const {
  return Jobs ? Jobs : llvm::hardware_concurrency().compute_thread_count();
}

void runInWorkers(
    size_t Count, const WorkerLimits &Limits,
    llvm::function_ref<llvm::Expected<std::string>(size_t)> RunTask,
    llvm::function_ref<void(size_t, llvm::Expected<std::string>)> OnFinished,
    llvm::function_ref<void(size_t, llvm::StringRef)> OnPartial) {
  size_t Jobs = Limits.workerCount();
  std::vector<Worker> Running;
  for (size_t Next = 0; Next < Count || !Running.empty();) {
    if (Next < Count && Running.size() < Jobs) {
      auto Process = Subprocess::fork();
      if (Process && (*Process)->inChild())
        runAsWorker(Process->get(), [&] { return RunTask(Next); });
      if (Process) {
        Running.push_back({Next++, std::move(*Process)});
      } else if (Running.empty()) {
        OnFinished(Next++, Process.takeError());
      } else {
        // The system allows no more workers than are running.
        llvm::consumeError(Process.takeError());
        Jobs = Running.size();
      }
      continue;
    }
    Subprocess::waitForAny(
        llvm::map_to_vector(Running,
                            [](Worker &Child) { return Child.Process.get(); }),
        Limits.PerTask);
    llvm::erase_if(Running, [&](Worker &Child) {
      if (!Child.Process->hasMessage())
        return false;
      std::optional<std::string> Message = Child.Process->receive();
      if (Message &&
          WorkerMessage(Message->front()) == WorkerMessage::Partial) {
        OnPartial(Child.Task, llvm::StringRef(*Message).drop_front());
        return false;
      }
      OnFinished(Child.Task, collectResult(*Child.Process,
                                           Message ? Message->substr(1) : ""));
      return true;
    });
  }
}

} // namespace cutidy
