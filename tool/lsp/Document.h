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
#include <vector>

namespace cutidy::lsp {

using Clock = std::chrono::steady_clock;

/// A file that is open in the editor, and what is shown in it.
class Document {
public:
  Document(const llvm::lsp::TextDocumentItem &Opened, std::string Workspace);

  void change(std::string NewText, int64_t NewVersion);
  /// The user takes the text for finished, whatever errors it has.
  void settle() { IsSettled = true; }
  /// Takes the verdict on the current text. While typing has brought in syntax
  /// errors, it holds back findings that were not shown before.
  void accept(BackendReply Latest);

  const SourceFile &source() const { return Source; }
  int64_t version() const { return Version; }
  /// Differs for every text, whichever versions the editor gives.
  uint64_t revision() const { return Revision; }
  /// Empty from a change until its verdict.
  llvm::ArrayRef<Finding> findings() const { return Shown.Findings; }
  llvm::StringRef problem() const { return Shown.Problem; }
  bool restsOnChangedFiles() const;

  const llvm::lsp::URIForFile Uri;
  /// As in Location.
  const std::string Path;
  const std::string Workspace;

  /// When to analyse it next, if it needs that.
  std::optional<Clock::time_point> Due;
  bool DiskChanged = false;
  /// The editor is saving by a timer, not at the user's word.
  bool IsAutosaving = false;
  /// The latest diagnostics sent for this text.
  std::optional<llvm::json::Value> Published;

private:
  SourceFile Source;
  int64_t Version = 0;
  uint64_t Revision = 0;
  BackendReply Shown;
  bool IsSettled = true;
  /// Of the latest text that was not half typed.
  unsigned SettledErrors = 0;
  std::multiset<FindingIdentity> SettledFindings;
};

/// By URI.
using Documents = std::map<std::string, Document, std::less<>>;

} // namespace cutidy::lsp
