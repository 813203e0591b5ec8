#include "tool/lsp/backend/FixDocument.h"
#include "tool/rewrite/Patch.h"
#include "tool/rewrite/WriteFiles.h"
#include "tool/support/Display.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace cutidy::lsp {

llvm::Error fixDocument(Engine &Project, RunResult &Run, const Overlay &Open,
                        const BackendRequest &Asked, BackendReply &Answer) {
  if (!Asked.Chosen.empty())
    llvm::erase_if(Run.Findings, [&](const Finding &Found) {
      return !llvm::is_contained(Asked.Chosen,
                                 FindingKey{Found.Where, Found.Check});
    });
  llvm::Expected<Patch> Planned = planFixes(Project, Run, Open);
  if (!Planned)
    return Planned.takeError();

  for (FileChange &File : Planned->Files) {
    if (File.Path == Asked.File)
      Answer.Edits = std::move(File.Edits);
    if (!File.IsNew)
      continue;
    // The editor would keep a new file in a buffer, and the build would fail.
    if (std::error_code Failure = writeChange(File))
      return llvm::createStringError("cannot write " + File.Path + ": " +
                                     Failure.message());
    Answer.Remarks.push_back("copied the runtime header to " +
                             relativePath(File.Path, Run.Root) +
                             "; commit it with the fix");
  }
  if (!Planned->Dropped.empty())
    Answer.Remarks.push_back(llvm::formatv(
        "left {0} unfixed; line {1}: {2}",
        counted(Planned->Dropped.size(), "finding"),
        Planned->Dropped.front().Of->Where.Line, Planned->Dropped.front().Why));
  llvm::append_range(Answer.Remarks, Planned->Remarks);
  return llvm::Error::success();
}

} // namespace cutidy::lsp
