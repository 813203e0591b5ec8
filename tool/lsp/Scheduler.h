// Decides which document the backend process analyses or fixes next. The
// backend runs one task at a time. Fixes go first, and an edit cancels the
// analysis that is running. The server calls runUntilInput() whenever it is
// idle.
#pragma once

#include "tool/lsp/Document.h"
#include "llvm/ADT/FunctionExtras.h"
#include <deque>
#include <functional>
#include <memory>
#include <optional>

namespace cutidy::lsp {

class Scheduler {
public:
  /// Receives the reply to a fix. The document is null if it was changed or
  /// closed in the meantime.
  using FixHandler =
      llvm::unique_function<void(const Document *, BackendReply)>;

  /// \p Publish is called for each document that has a new analysis result.
  Scheduler(const RunOptions &Defaults, Documents &Open,
            std::function<void(Document &)> Publish)
      : Defaults(Defaults), Open(Open), Publish(std::move(Publish)) {}

  /// Schedules all open documents, since any of them may call the changed code
  /// or be called by it. \p Changed is null if a document was closed.
  void textChanged(Document *Changed);
  /// Schedules \p Only, or all documents if it is null, because files on disk
  /// have changed.
  void diskChanged(Document *Only = nullptr);
  /// Queues a request to fix \p Chosen, or all findings if that is empty. It
  /// runs before any waiting analysis.
  void fix(const Document &Target, std::vector<FindingKey> Chosen,
           FixHandler OnFixed);

  /// Runs tasks until \p Descriptor has something to read.
  void runUntilInput(int Descriptor);

private:
  struct Task {
    std::string Uri;
    uint64_t Revision = 0;
    bool DiskChanged = false;
    std::vector<FindingKey> Chosen;
    /// This is set only if the task is a fix.
    FixHandler OnFixed;
  };
  Document *documentOf(const Task &TheTask);
  Document *earliestDue();
  void pollDisk();
  void startNext();
  void start(Task TheTask);
  void receiveReply();
  void finish(Task TheTask, BackendReply Reply);

  const RunOptions &Defaults;
  Documents &Open;
  std::function<void(Document &)> Publish;
  std::unique_ptr<Subprocess> Backend;
  std::optional<Task> Running;
  bool IsCancelled = false;
  std::deque<Task> PendingFixes;
  Clock::time_point NextPoll;
};

} // namespace cutidy::lsp
