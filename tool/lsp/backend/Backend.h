// The language server's second process, which does all the parsing and
// analysis. This leaves the first process free to answer the editor, and lets
// it survive a crash here. The two exchange BackendRequest and BackendReply.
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
  /// The file to analyse or fix, which is one of Open.
  std::string File;
  /// The workspace folder that contains File, if any.
  std::string Workspace;
  std::vector<OpenFile> Open;
  bool DiskChanged = false;
  /// Whether to return the edits that fix Chosen, or all findings if Chosen is
  /// empty.
  bool WantsFix = false;
  std::vector<FindingKey> Chosen;
};

struct BackendReply {
  /// Whether the request was cancelled, in which case the other fields mean
  /// nothing.
  bool IsDropped = false;
  /// Why the file was not analysed or not fixed, or empty on success.
  std::string Problem;
  /// What `cutidy FILE` would report in the file if all open files were saved.
  std::vector<Finding> Findings;
  unsigned ParseErrors = 0;
  /// The files on disk that the result depends on.
  std::vector<FileStamp> Dependencies;
  std::vector<Edit> Edits;
  /// What else the fix did, such as copying the runtime header.
  std::vector<std::string> Remarks;
};

/// Answers each BackendRequest with a BackendReply. \p Defaults are the options
/// from the command line.
[[noreturn]] void runBackend(const Subprocess &Server,
                             const RunOptions &Defaults);

} // namespace cutidy::lsp
