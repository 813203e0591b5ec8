#include "tool/lsp/backend/FixDocument.h"
#include "tool/rewrite/Patch.h"
#include "tool/rewrite/WriteFiles.h"
#include "tool/support/Display.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace cutidy::lsp {

llvm::Error fixDocument(Engine &Eng, RunResult &Run, const Overlay &Open,
                        const BackendRequest &Request, BackendReply &Reply) {
  if (!Request.Chosen.empty())
    llvm::erase_if(Run.Findings, [&](const Finding &Found) {
      return !llvm::is_contained(Request.Chosen,
                                 FindingKey{Found.Where, Found.Check});
    });
  llvm::erase_if(Run.Findings, [&](const Finding &Found) {
    return Found.fixedFile() != Request.File;
  });
  llvm::Expected<Patch> Planned = planFixes(Eng, Run, Open);
  if (!Planned)
    return Planned.takeError();

  for (FileChange &File : Planned->Files) {
    if (File.Path == Request.File)
      Reply.Edits = std::move(File.Edits);
    if (!File.IsRuntimeHeader)
      continue;
    // The header is written here, since the editor would keep a new file in an
    // unsaved buffer and the build would not find it.
    std::vector<FileChange> Header = {File};
    if (auto Unwritten = writeFiles(Header, Run.Root); !Unwritten.empty())
      return llvm::createStringError("cannot write " + File.Path + ": " +
                                     Unwritten.front().Why);
    Reply.Remarks.push_back((File.IsNew ? "copied the runtime header to "
                                        : "updated the runtime header in ") +
                            relativePath(File.Path, Run.Root) +
                            "; commit it with the fix");
  }
  if (!Planned->Dropped.empty())
    Reply.Remarks.push_back(
        llvm::formatv("left {0} unfixed; line {1}: {2}",
                      counted(Planned->Dropped.size(), "finding"),
                      Planned->Dropped.front().ForFinding->Where.Line,
                      Planned->Dropped.front().Why));
  llvm::append_range(Reply.Remarks, Planned->Remarks);
  return llvm::Error::success();
}

} // namespace cutidy::lsp
