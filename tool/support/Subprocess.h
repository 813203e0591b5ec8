// Forks this process, and passes messages between the parent and the child.
//
// Every parse runs in a subprocess, so that a crash, a hang or a runaway
// allocation in Clang costs only that parse.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <sys/types.h>

namespace cutidy {

/// The time and memory that one subprocess may use. 0 means no limit.
struct ResourceLimits {
  unsigned Seconds = 0;
  unsigned Megabytes = 0;
};

/// After a fork, each of the two processes holds one of these for the other.
///
/// The parent sends a request and the child replies, in turn. The only message
/// that may be sent out of turn is the empty one, which cancels a request.
class Subprocess {
public:
  /// Returns in both processes. The child is killed when the parent destroys
  /// its Subprocess or dies. The child's standard output goes to standard
  /// error.
  static llvm::Expected<std::unique_ptr<Subprocess>> fork();
  Subprocess(const Subprocess &) = delete;
  ~Subprocess();

  /// Whether the calling process is the new one.
  bool inChild() const { return Child == 0; }
  int descriptor() const { return Socket; }

  void send(llvm::StringRef Message) const;
  void cancel() const { send(""); }

  /// Waits for a message. Returns std::nullopt if the other process is gone.
  std::optional<std::string> receive() const;
  /// Like receive(), but skips cancellations, which are for a request that has
  /// already been answered.
  std::optional<std::string> receiveRequest() const;

  /// Whether receive() would return at once.
  bool hasMessage() const;

  /// Waits until hasMessage() is true of one of \p Children or of
  /// \p Interrupter. Meanwhile it kills each child that exceeds \p Limits.
  static void waitForAny(llvm::ArrayRef<Subprocess *> Children,
                         const ResourceLimits &Limits,
                         const Subprocess *Interrupter = nullptr);

  /// Like waitForAny(), for this child alone. Returns false if only
  /// \p Interrupter has a message.
  bool waitForMessage(const Subprocess &Interrupter,
                      const ResourceLimits &Limits = {});

  /// Waits for the child to end, and returns its exit status. An error says
  /// what killed it.
  llvm::Expected<int> waitForExit();

private:
  using Clock = std::chrono::steady_clock;

  Subprocess(pid_t Child, int Socket) : Child(Child), Socket(Socket) {}
  void enforceLimits(const ResourceLimits &Limits);

  pid_t Child;
  int Socket;
  bool HasExited = false;
  Clock::time_point LastLimitCheck = Clock::now();
  /// How long the child has run since its last message, not counting time
  /// spent suspended.
  Clock::duration RunTime{};
  /// Describes the limit for which the child was killed, if any.
  std::string ExceededLimit;
};

} // namespace cutidy
