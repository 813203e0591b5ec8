// Decides what the analyst works on, and when.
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
  /// The document is null if it has changed or was closed meanwhile.
  using FixHandler =
      llvm::unique_function<void(const Document *, BackendReply)>;

  /// \p Show hears of each document that has a new verdict.
  Scheduler(const RunOptions &Defaults, Documents &Open,
            std::function<void(Document &)> Show)
      : Defaults(Defaults), Open(Open), Show(std::move(Show)) {}

  /// \p Changed is null if a document was closed. Any other open file may call
  /// into it or be called from it.
  void textChanged(Document *Changed);
  /// For one document, or for all.
  void diskChanged(Document *Only = nullptr);
  /// Goes before all other work.
  void fix(const Document &Target, std::vector<FindingKey> Chosen,
           FixHandler Done);

  /// Works until \p Descriptor has something to read.
  void runUntilInput(int Descriptor);

private:
  struct Task {
    std::string Uri;
    uint64_t Revision = 0;
    bool DiskChanged = false;
    std::vector<FindingKey> Chosen;
    /// Set if the task is to fix.
    FixHandler Done;
  };
  Document *documentOf(const Task &Work);
  Document *mostUrgent();
  void watchDisk();
  void startNext();
  void start(Task Work);
  void collect();
  void finish(Task Work, BackendReply Answer);

  const RunOptions &Defaults;
  Documents &Open;
  std::function<void(Document &)> Show;
  std::unique_ptr<Subprocess> Backend;
  std::optional<Task> Running;
  bool IsCancelled = false;
  std::deque<Task> Fixes;
  Clock::time_point NextWatch;
};

} // namespace cutidy::lsp
