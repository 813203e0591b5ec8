#include "tool/support/Subprocess.h"
#include "llvm/Support/Errno.h"
#include <array>
#include <csignal>
#include <cstdint>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using llvm::sys::RetryAfterSignal;

namespace cutidy::lsp {

llvm::Expected<std::unique_ptr<Subprocess>> Subprocess::fork() {
  auto Failure = [] {
    return llvm::createStringError("no process could be started: " +
                                   llvm::sys::StrError());
  };
  std::array<int, 2> Ends;
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Ends.data()) != 0)
    return Failure();
  pid_t Parent = getpid();
  pid_t Child = ::fork();
  if (Child < 0) {
    llvm::Error Why = Failure();
    close(Ends[0]);
    close(Ends[1]);
    return Why;
  }
  if (Child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != Parent)
      _exit(0);
    // Standard output belongs to the protocol.
    dup2(STDERR_FILENO, STDOUT_FILENO);
    std::swap(Ends[0], Ends[1]);
  }
  close(Ends[1]);
  return std::unique_ptr<Subprocess>(new Subprocess(Child, Ends[0]));
}

Subprocess::~Subprocess() {
  close(Socket);
  if (inChild())
    return;
  kill(Child, SIGKILL);
  RetryAfterSignal(-1, ::waitpid, Child, nullptr, 0);
}

void Subprocess::send(llvm::StringRef Message) const {
  uint64_t Size = Message.size();
  std::string Frame(reinterpret_cast<const char *>(&Size), sizeof Size);
  Frame += Message;
  // A peer that is gone shows when its answer is due.
  for (llvm::StringRef Rest = Frame; !Rest.empty();) {
    ssize_t Sent = RetryAfterSignal(-1, ::send, Socket, Rest.data(),
                                    Rest.size(), MSG_NOSIGNAL);
    if (Sent < 0)
      return;
    Rest = Rest.drop_front(Sent);
  }
}

static bool readFully(int Socket, char *To, size_t Size) {
  for (size_t Done = 0; Done < Size;) {
    ssize_t Read = RetryAfterSignal(-1, ::read, Socket, To + Done, Size - Done);
    if (Read <= 0)
      return false;
    Done += Read;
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

std::optional<std::string> Subprocess::receiveQuestion() const {
  std::optional<std::string> Message;
  do
    Message = receive();
  while (Message && Message->empty());
  return Message;
}

bool Subprocess::hasMessage() const {
  pollfd Own = {.fd = Socket, .events = POLLIN};
  return poll(&Own, 1, 0) > 0;
}

bool Subprocess::speaksBefore(const Subprocess &Other) const {
  std::array<pollfd, 2> Both = {{{.fd = Socket, .events = POLLIN},
                                 {.fd = Other.Socket, .events = POLLIN}}};
  RetryAfterSignal(-1, ::poll, Both.data(), Both.size(), -1);
  return Both[0].revents != 0;
}

} // namespace cutidy::lsp
