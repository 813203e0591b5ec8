// A forked process, and the messages to and from it.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <memory>
#include <optional>
#include <string>
#include <sys/types.h>

namespace cutidy::lsp {

/// The other side of a fork. The parent asks and the child answers, in turn.
/// Out of turn there is only the empty message, which asks to hurry: the work
/// is no longer wanted.
class Subprocess {
public:
  /// Returns in both processes. The child dies with the parent's Subprocess.
  static llvm::Expected<std::unique_ptr<Subprocess>> fork();
  Subprocess(const Subprocess &) = delete;
  ~Subprocess();

  /// Whether this process is the new one.
  bool inChild() const { return Child == 0; }
  int descriptor() const { return Socket; }

  void send(llvm::StringRef Message) const;
  void cancel() const { send(""); }
  /// Waits for a message. Nothing if the other process is gone.
  std::optional<std::string> receive() const;
  /// The same, passing over cancellations that came too late.
  std::optional<std::string> receiveQuestion() const;

  /// Whether receive() would return at once.
  bool hasMessage() const;
  /// Waits until that holds for one of the two. True if it does for this one.
  bool speaksBefore(const Subprocess &Other) const;

private:
  Subprocess(pid_t Child, int Socket) : Child(Child), Socket(Socket) {}

  pid_t Child;
  int Socket;
};

} // namespace cutidy::lsp
