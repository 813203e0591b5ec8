#include "tool/support/Subprocess.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include <array>
#include <csignal>
#include <cstdint>
#include <cstring>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

using llvm::sys::RetryAfterSignal;

constexpr std::chrono::milliseconds LimitCheckInterval(50);

namespace cutidy {

llvm::Expected<std::unique_ptr<Subprocess>> Subprocess::fork() {
  auto Failure = [] {
    return llvm::createStringError("no process could be started: " +
                                   llvm::sys::StrError());
  };
  std::array<int, 2> Ends;
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Ends.data()) != 0)
    return Failure();
  // If this signal were inherited as ignored, exit statuses would be lost.
  std::signal(SIGCHLD, SIG_DFL);
  pid_t Parent = getpid();
  pid_t Child = ::fork();
  if (Child < 0) {
    llvm::Error Problem = Failure();
    close(Ends[0]);
    close(Ends[1]);
    return Problem;
  }
  if (Child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != Parent)
      _exit(0);
    // Standard output belongs to the report, or to the editor's protocol.
    dup2(STDERR_FILENO, STDOUT_FILENO);
    std::swap(Ends[0], Ends[1]);
  }
  close(Ends[1]);
  return std::unique_ptr<Subprocess>(new Subprocess(Child, Ends[0]));
}

Subprocess::~Subprocess() {
  close(Socket);
  if (inChild() || HasExited)
    return;
  kill(Child, SIGKILL);
  RetryAfterSignal(-1, ::waitpid, Child, nullptr, 0);
}

/// Ignores errors. If the other process is gone, the next receive() reports it.
static void writeFully(int Socket, llvm::StringRef Rest) {
  while (!Rest.empty()) {
    ssize_t Sent = RetryAfterSignal(-1, ::send, Socket, Rest.data(),
                                    Rest.size(), MSG_NOSIGNAL);
    if (Sent < 0)
      return;
    Rest = Rest.drop_front(Sent);
  }
}

void Subprocess::send(llvm::StringRef Message) const {
  uint64_t Size = Message.size();
  writeFully(Socket, {reinterpret_cast<const char *>(&Size), sizeof Size});
  writeFully(Socket, Message);
}

static bool readFully(int Socket, char *To, size_t Size) {
  for (size_t Offset = 0; Offset < Size;) {
    ssize_t Read =
        RetryAfterSignal(-1, ::read, Socket, To + Offset, Size - Offset);
    if (Read <= 0)
      return false;
    Offset += Read;
  }
  return true;
}

std::optional<std::string> Subprocess::receive() const {
  uint64_t Size = 0;
  if (!readFully(Socket, reinterpret_cast<char *>(&Size), sizeof Size))
    return std::nullopt;
  std::string Message(Size, '\0');
  if (!readFully(Socket, Message.data(), Size))
    return std::nullopt;
  return Message;
}

std::optional<std::string> Subprocess::receiveRequest() const {
  std::optional<std::string> Message;
  do
    Message = receive();
  while (Message && Message->empty());
  return Message;
}

bool Subprocess::hasMessage() const {
  pollfd Poll = {.fd = Socket, .events = POLLIN};
  return poll(&Poll, 1, 0) > 0;
}

// The memory limit applies to resident memory. A limit on the address space
// would also count the stack, mapped files and a sanitizer's shadow memory.
static uint64_t residentMegabytes(pid_t Process) {
  auto Statm = llvm::MemoryBuffer::getFileAsStream(
      "/proc/" + llvm::Twine(Process) + "/statm");
  uint64_t Pages = 0;
  if (Statm)
    (*Statm)->getBuffer().split(' ').second.consumeInteger(10, Pages);
  return Pages * llvm::sys::Process::getPageSizeEstimate() >> 20;
}

void Subprocess::enforceLimits(const ResourceLimits &Limits) {
  Clock::duration Elapsed = Clock::now() - LastLimitCheck;
  if (Elapsed < LimitCheckInterval || !ExceededLimit.empty())
    return;
  LastLimitCheck += Elapsed;
  // A long gap means that the whole run was suspended.
  RunTime += std::min<Clock::duration>(Elapsed, 10 * LimitCheckInterval);
  if (Limits.Seconds && RunTime > std::chrono::seconds(Limits.Seconds))
    ExceededLimit = llvm::formatv(
        "it ran out of time after {0} s; --time-limit allows more",
        Limits.Seconds);
  else if (Limits.Megabytes && residentMegabytes(Child) > Limits.Megabytes)
    ExceededLimit = llvm::formatv(
        "it needed more than {0} MB of memory; --memory-limit allows more",
        Limits.Megabytes);
  else
    return;
  kill(Child, SIGKILL);
}

void Subprocess::waitForAny(llvm::ArrayRef<Subprocess *> Children,
                            const ResourceLimits &Limits,
                            const Subprocess *Interrupter) {
  std::vector<pollfd> Sockets;
  for (const Subprocess *Running : Children)
    Sockets.push_back({.fd = Running->Socket, .events = POLLIN});
  if (Interrupter)
    Sockets.push_back({.fd = Interrupter->Socket, .events = POLLIN});
  for (bool IsReady = false; !IsReady;) {
    IsReady =
        poll(Sockets.data(), Sockets.size(), LimitCheckInterval.count()) > 0;
    for (auto [Running, Socket] : llvm::zip(Children, Sockets))
      if (Socket.revents)
        Running->RunTime = {};
      else
        Running->enforceLimits(Limits);
  }
}

bool Subprocess::waitForMessage(const Subprocess &Interrupter,
                                const ResourceLimits &Limits) {
  waitForAny(this, Limits, &Interrupter);
  return hasMessage();
}

llvm::Expected<int> Subprocess::waitForExit() {
  int Status = 0;
  RetryAfterSignal(-1, ::waitpid, Child, &Status, 0);
  HasExited = true;
  if (!ExceededLimit.empty())
    return llvm::createStringError(ExceededLimit);
  if (!WIFSIGNALED(Status))
    return WEXITSTATUS(Status);
  if (WTERMSIG(Status) == SIGKILL)
    return llvm::createStringError(
        "its worker was killed, perhaps for lack of memory; try a lower -j");
  return llvm::createStringError("its worker crashed (%s)",
                                 strsignal(WTERMSIG(Status)));
}

} // namespace cutidy
