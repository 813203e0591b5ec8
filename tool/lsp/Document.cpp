#include "tool/lsp/Document.h"
#include "tool/support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include <functional>

namespace cutidy::lsp {

static uint64_t nextRevision() {
  static uint64_t Count = 0;
  return ++Count;
}

Document::Document(const llvm::lsp::TextDocumentItem &Opened,
                   std::string Workspace)
    : Uri(Opened.uri), Path(realPath(Opened.uri.file())),
      Workspace(std::move(Workspace)), Source(Opened.text),
      Version(Opened.version), Revision(nextRevision()) {}

void Document::change(std::string NewText, int64_t NewVersion) {
  Source = SourceFile(std::move(NewText));
  Version = NewVersion;
  Revision = nextRevision();
  IsComplete = false;
  Analysis.Findings.clear();
  Published.reset();
}

void Document::setAnalysis(BackendReply Latest) {
  Analysis = std::move(Latest);
  if (!Analysis.Problem.empty())
    return;
  if (IsComplete || Analysis.ParseErrors <= ErrorsWhenComplete) {
    ErrorsWhenComplete = Analysis.ParseErrors;
    FindingsWhenComplete.clear();
    for (const Finding &Found : Analysis.Findings)
      FindingsWhenComplete.insert(identityOf(Found, "/"));
    return;
  }
  std::multiset<FindingIdentity> Unmatched = FindingsWhenComplete;
  llvm::erase_if(Analysis.Findings, [&](const Finding &Found) {
    return Unmatched.extract(identityOf(Found, "/")).empty();
  });
}

bool Document::hasChangedDependencies() const {
  return !llvm::all_of(Analysis.Dependencies,
                       std::mem_fn(&FileStamp::isCurrent));
}

} // namespace cutidy::lsp
