#include "tool/engine/WorkerProcess.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/thread.h"
#include <array>
#include <csignal>
#include <cstdint>
#include <malloc.h>
#include <optional>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

namespace cutidy {
namespace {

// Clang recurses once for each `else if` and each operand of a long expression.
// Only the pages that get used cost memory.
constexpr unsigned StackSize = 256U << 20;

uintptr_t StackTop = 0;
int OutputPipe = -1;

[[noreturn]] void leave(WorkerExit How, llvm::StringRef Output = {}) {
  llvm::raw_fd_ostream(OutputPipe, /*shouldClose=*/false) << Output;
  _exit(static_cast<int>(How));
}

void onBadAccess(int Signal, siginfo_t *Info, void * /*Context*/) {
  constexpr uintptr_t Slack = 1U << 20;
  uintptr_t Depth = StackTop - reinterpret_cast<uintptr_t>(Info->si_addr);
  if (Depth > StackSize - Slack && Depth < StackSize + Slack)
    _exit(static_cast<int>(WorkerExit::OutOfStack));
  raise(Signal);
}

void catchStackOverflow() {
  StackTop = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  static std::array<char, 1U << 16> HandlerStack;
  stack_t Alternate = {.ss_sp = HandlerStack.data(),
                       .ss_size = HandlerStack.size()};
  sigaltstack(&Alternate, nullptr);
  struct sigaction Action = {};
  Action.sa_sigaction = onBadAccess;
  Action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
  sigaction(SIGSEGV, &Action, nullptr);
}

void catchFatalErrors() {
  llvm::install_bad_alloc_error_handler(
      [](void *, const char *, bool) { leave(WorkerExit::OutOfMemory); });
  llvm::install_out_of_memory_new_handler();
  llvm::install_fatal_error_handler([](void *, const char *Reason, bool) {
    leave(WorkerExit::Refused, Reason);
  });
  rlimit NoCoreFile = {0, 0};
  setrlimit(RLIMIT_CORE, &NoCoreFile);
}

} // namespace

void becomeWorker(pid_t Parent, int Output,
                  llvm::function_ref<llvm::Expected<std::string>()> Work) {
  OutputPipe = Output;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != Parent)
    leave(WorkerExit::Refused);
  // Standard output belongs to the report.
  dup2(STDERR_FILENO, STDOUT_FILENO);
  catchFatalErrors();
#ifdef M_ARENA_MAX
  // A thread's own arena grows by one system call for every few pages.
  mallopt(M_ARENA_MAX, 1);
#endif

  llvm::thread(std::optional(StackSize), [&] {
    catchStackOverflow();
    llvm::Expected<std::string> Answer = Work();
    if (!Answer)
      leave(WorkerExit::Refused, llvm::toString(Answer.takeError()));
    leave(WorkerExit::Answered, *Answer);
  }).join();
  llvm_unreachable("the thread ends the process");
}

} // namespace cutidy
