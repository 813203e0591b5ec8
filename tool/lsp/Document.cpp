#include "tool/lsp/Document.h"
#include "tool/support/Files.h"
#include "llvm/ADT/STLExtras.h"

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
  IsSettled = false;
  Shown.Findings.clear();
  Published.reset();
}

void Document::accept(BackendReply Latest) {
  Shown = std::move(Latest);
  if (!Shown.Problem.empty())
    return;
  if (IsSettled || Shown.ParseErrors <= SettledErrors) {
    SettledErrors = Shown.ParseErrors;
    SettledFindings.clear();
    for (const Finding &Found : Shown.Findings)
      SettledFindings.insert(identityOf(Found, "/"));
    return;
  }
  std::multiset<FindingIdentity> Left = SettledFindings;
  llvm::erase_if(Shown.Findings, [&](const Finding &Found) {
    return Left.extract(identityOf(Found, "/")).empty();
  });
}

bool Document::restsOnChangedFiles() const {
  return !llvm::all_of(Shown.Read, std::mem_fn(&FileStamp::isCurrent));
}

} // namespace cutidy::lsp
