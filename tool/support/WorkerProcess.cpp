#include "tool/support/WorkerProcess.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/thread.h"
#include <array>
#include <csignal>
#include <cstdint>
#include <optional>
#include <sys/resource.h>
#include <unistd.h>

namespace cutidy {
namespace {

// Clang recurses once for each `else if` and each operand of a long expression.
// Only the pages that get used cost memory.
constexpr unsigned StackSize = 256U << 20;

uintptr_t StackTop = 0;
const Subprocess *ParentProcess = nullptr;

void sendToParent(WorkerMessage Kind, llvm::StringRef Bytes) {
  if (ParentProcess)
    ParentProcess->send((llvm::Twine(static_cast<char>(Kind)) + Bytes).str());
}

[[noreturn]] void exitWorker(WorkerExit Status, llvm::StringRef Output = {}) {
  sendToParent(WorkerMessage::Last, Output);
  _exit(static_cast<int>(Status));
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
      [](void *, const char *, bool) { exitWorker(WorkerExit::OutOfMemory); });
  llvm::install_out_of_memory_new_handler();
  llvm::install_fatal_error_handler([](void *, const char *Reason, bool) {
    exitWorker(WorkerExit::Error, Reason);
  });
  rlimit NoCoreFile = {0, 0};
  setrlimit(RLIMIT_CORE, &NoCoreFile);
}

} // namespace

void runAsWorker(const Subprocess *Parent,
                 llvm::function_ref<llvm::Expected<std::string>()> RunTask) {
  ParentProcess = Parent;
  catchFatalErrors();

  llvm::thread(std::optional(StackSize), [&] {
    catchStackOverflow();
    llvm::Expected<std::string> Result = RunTask();
    if (!Result)
      exitWorker(WorkerExit::Error, llvm::toString(Result.takeError()));
    exitWorker(WorkerExit::Success, *Result);
  }).join();
  llvm_unreachable("the thread ends the process");
}

void sendPartialResult(llvm::StringRef Bytes) {
  sendToParent(WorkerMessage::Partial, Bytes);
}

bool forkWorker(const ResourceLimits &Limits) {
  std::unique_ptr<Subprocess> Copy;
  if (llvm::errorToBool(Subprocess::fork().moveInto(Copy)))
    return false;
  if (Copy->inChild()) {
    ParentProcess = Copy.release();
    return true;
  }
  for (;;) {
    Subprocess::waitForAny(Copy.get(), Limits);
    std::optional<std::string> Message = Copy->receive();
    if (!Message || WorkerMessage(Message->front()) == WorkerMessage::Last)
      break;
    ParentProcess->send(*Message);
  }
  llvm::consumeError(Copy->waitForExit().takeError());
  return false;
}

} // namespace cutidy
