#include "tool/support/WorkerPool.h"
#include "tool/support/WorkerProcess.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Threading.h"
#include <array>
#include <chrono>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

namespace cutidy {
namespace {

using Clock = std::chrono::steady_clock;
constexpr std::chrono::milliseconds WatchInterval(50);

struct Worker {
  size_t Task = 0;
  pid_t Process = 0;
  /// -1 once it has been read to its end.
  int Pipe = -1;
  std::string Output;
  Clock::duration Age{};
  /// The limit for which it was killed, if any.
  std::string Excess;
};

llvm::Expected<Worker>
start(size_t Task,
      llvm::function_ref<llvm::Expected<std::string>(size_t)> Work) {
  auto Failure = [] {
    return llvm::createStringError("no worker could be started: " +
                                   llvm::sys::StrError());
  };
  std::array<int, 2> Ends;
  if (pipe2(Ends.data(), O_CLOEXEC) != 0)
    return Failure();
  pid_t Parent = getpid();
  pid_t Child = fork();
  if (Child == 0) {
    close(Ends[0]);
    becomeWorker(Parent, Ends[1], [&] { return Work(Task); });
  }
  if (Child < 0) {
    llvm::Error Why = Failure();
    close(Ends[0]);
    close(Ends[1]);
    return Why;
  }
  close(Ends[1]);
  return Worker{.Task = Task, .Process = Child, .Pipe = Ends[0]};
}

void readOutput(Worker &Child) {
  std::array<char, 1U << 16> Buffer;
  ssize_t Size = llvm::sys::RetryAfterSignal(-1, ::read, Child.Pipe,
                                             Buffer.data(), Buffer.size());
  if (Size > 0) {
    Child.Output.append(Buffer.data(), Size);
    return;
  }
  close(Child.Pipe);
  Child.Pipe = -1;
}

void awaitOutput(std::vector<Worker> &Running) {
  std::vector<pollfd> Pipes;
  Pipes.reserve(Running.size());
  for (const Worker &Child : Running)
    Pipes.push_back({.fd = Child.Pipe, .events = POLLIN});
  if (poll(Pipes.data(), Pipes.size(), WatchInterval.count()) <= 0)
    return;
  for (auto [Child, Pipe] : llvm::zip(Running, Pipes))
    if (Pipe.revents)
      readOutput(Child);
}

// Resident memory is what hurts. A limit on the address space would also count
// the stack, mapped files and a sanitizer's shadow.
uint64_t residentMegabytes(pid_t Process) {
  auto Figures = llvm::MemoryBuffer::getFileAsStream(
      "/proc/" + llvm::Twine(Process) + "/statm");
  uint64_t Pages = 0;
  if (Figures)
    (*Figures)->getBuffer().split(' ').second.consumeInteger(10, Pages);
  return Pages * llvm::sys::Process::getPageSizeEstimate() >> 20;
}

void enforce(const WorkerLimits &Limits, Worker &Child) {
  if (Child.Pipe < 0 || !Child.Excess.empty())
    return;
  if (Limits.Seconds && Child.Age > std::chrono::seconds(Limits.Seconds))
    Child.Excess = llvm::formatv(
        "it ran out of time after {0} s; --time-limit allows more",
        Limits.Seconds);
  else if (Limits.Megabytes &&
           residentMegabytes(Child.Process) > Limits.Megabytes)
    Child.Excess = llvm::formatv(
        "it needed more than {0} MB of memory; --memory-limit allows more",
        Limits.Megabytes);
  else
    return;
  kill(Child.Process, SIGKILL);
}

llvm::Expected<std::string> finish(Worker &Child) {
  int Status = 0;
  llvm::sys::RetryAfterSignal(-1, ::waitpid, Child.Process, &Status, 0);
  if (!Child.Excess.empty())
    return llvm::createStringError(Child.Excess);
  if (WIFSIGNALED(Status) && WTERMSIG(Status) == SIGKILL)
    return llvm::createStringError(
        "its worker was killed, perhaps for lack of memory; try a lower -j");
  if (WIFSIGNALED(Status))
    return llvm::createStringError("its worker crashed (%s)",
                                   strsignal(WTERMSIG(Status)));
  switch (static_cast<WorkerExit>(WEXITSTATUS(Status))) {
  case WorkerExit::Answered:
    return std::move(Child.Output);
  case WorkerExit::Refused:
    return llvm::createStringError(Child.Output);
  case WorkerExit::OutOfMemory:
    return llvm::createStringError("its worker ran out of memory");
  case WorkerExit::OutOfStack:
    return llvm::createStringError(
        "its code is nested too deeply; split the longest statement");
  }
  return llvm::createStringError("its worker crashed (exit status %d)",
                                 WEXITSTATUS(Status));
}

} // namespace

void runInWorkers(
    size_t Count, const WorkerLimits &Limits,
    llvm::function_ref<llvm::Expected<std::string>(size_t)> Work,
    llvm::function_ref<void(size_t, llvm::Expected<std::string>)> Done) {
  // If this were inherited as ignored, exit statuses would be thrown away.
  std::signal(SIGCHLD, SIG_DFL);
  size_t Jobs = Limits.Jobs
                    ? Limits.Jobs
                    : llvm::hardware_concurrency().compute_thread_count();
  std::vector<Worker> Running;
  Clock::time_point Watched = Clock::now();
  for (size_t Next = 0; Next < Count || !Running.empty();) {
    while (Next < Count && Running.size() < Jobs) {
      llvm::Expected<Worker> Child = start(Next, Work);
      if (Child) {
        Running.push_back(std::move(*Child));
        ++Next;
      } else if (Running.empty()) {
        Done(Next++, Child.takeError());
      } else {
        // The system allows no more workers than this.
        llvm::consumeError(Child.takeError());
        Jobs = Running.size();
      }
    }

    awaitOutput(Running);
    if (Clock::duration Passed = Clock::now() - Watched;
        Passed >= WatchInterval) {
      Watched += Passed;
      for (Worker &Child : Running) {
        // A long gap means that the whole run was suspended.
        Child.Age += std::min<Clock::duration>(Passed, 10 * WatchInterval);
        enforce(Limits, Child);
      }
    }

    for (Worker &Child : Running)
      if (Child.Pipe < 0)
        Done(Child.Task, finish(Child));
    llvm::erase_if(Running, [](const Worker &Child) { return Child.Pipe < 0; });
  }
}

} // namespace cutidy
