// The server's state for one file that is open in the editor: its text, its
// latest findings, and when to analyse it again.
#pragma once

#include "tool/baseline/FindingIdentity.h"
#include "tool/lsp/backend/Backend.h"
#include "tool/support/SourceFile.h"
#include "llvm/Support/LSP/Protocol.h"
#include <chrono>
#include <map>
#include <optional>
#include <set>
#include <string>

namespace cutidy::lsp {

using Clock = std::chrono::steady_clock;

class Document {
public:
  Document(const llvm::lsp::TextDocumentItem &Opened, std::string Workspace);

  void change(std::string NewText, int64_t NewVersion);
  /// Records that the user considers the text complete, whatever errors it has.
  void markComplete() { IsComplete = true; }
  /// Stores the analysis result for the current text. While typing has added
  /// compiler errors, findings that the last complete text lacked are hidden,
  /// since the errors may be their cause.
  void setAnalysis(BackendReply Latest);

  const SourceFile &source() const { return Source; }
  int64_t version() const { return Version; }
  /// Returns a number that is unique to this text, whichever versions the
  /// editor sends.
  uint64_t revision() const { return Revision; }
  /// After a change, this is empty until the new text has been analysed.
  llvm::ArrayRef<Finding> findings() const { return Analysis.Findings; }
  llvm::StringRef problem() const { return Analysis.Problem; }
  /// Whether a file on disk that the result depends on has changed.
  bool hasChangedDependencies() const;

  const llvm::lsp::URIForFile Uri;
  /// The path, in the same form as Location::File.
  const std::string Path;
  const std::string Workspace;

  /// When to analyse the document next, if it needs that.
  std::optional<Clock::time_point> Due;
  bool DiskChanged = false;
  /// Whether the editor is saving on a timer, and not at the user's request.
  bool IsAutosaving = false;
  /// The latest diagnostics sent for this text.
  std::optional<llvm::json::Value> Published;

private:
  SourceFile Source;
  int64_t Version = 0;
  uint64_t Revision = 0;
  BackendReply Analysis;
  bool IsComplete = true;
  /// The error count and the findings of the latest text that was not half
  /// typed.
  unsigned ErrorsWhenComplete = 0;
  std::multiset<FindingIdentity> FindingsWhenComplete;
};

/// By URI.
using Documents = std::map<std::string, Document, std::less<>>;

} // namespace cutidy::lsp
