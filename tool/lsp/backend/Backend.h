// The server's second process, which does all that reads source code. The first
// one stays free to answer the editor, and outlives a crash here.
#pragma once

#include "checks/model/Finding.h"
#include "tool/engine/Engine.h"
#include "tool/lsp/backend/FileStamp.h"
#include "tool/support/Subprocess.h"
#include <string>
#include <vector>

namespace cutidy::lsp {

struct OpenFile {
  std::string Path;
  std::string Text;
};

struct FindingKey {
  Location Where;
  std::string Check;

  bool operator==(const FindingKey &) const = default;
};

struct BackendRequest {
  /// One of Open.
  std::string File;
  /// The editor's folder that holds it, if any.
  std::string Workspace;
  std::vector<OpenFile> Open;
  bool DiskChanged = false;
  /// Asks for the edits that fix Chosen or, if there are none, every finding.
  bool WantsFix = false;
  std::vector<FindingKey> Chosen;
};

struct BackendReply {
  /// The query was cancelled, and nothing else here counts.
  bool IsDropped = false;
  /// Why the file was not analysed, or not fixed; else empty.
  std::string Problem;
  /// What `cutidy FILE` would report in that file, were all text saved.
  std::vector<Finding> Findings;
  unsigned ParseErrors = 0;
  /// What the verdict rests on.
  std::vector<FileStamp> Read;
  std::vector<Edit> Edits;
  /// What else the fix did, such as copying the runtime header.
  std::vector<std::string> Remarks;
};

/// Answers each BackendRequest with a BackendReply. \p Defaults is the command
/// line.
[[noreturn]] void runBackend(const Subprocess &Server,
                             const RunOptions &Defaults);

} // namespace cutidy::lsp
