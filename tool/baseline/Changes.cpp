#include "tool/baseline/Changes.h"
#include "tool/scan/SourceTree.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include <vector>

using llvm::StringRef;

namespace cutidy {

llvm::Expected<Changes> changesSince(const Repository &Git, StringRef Commit,
                                     const llvm::StringSet<> &FilesRead) {
  llvm::StringMap<std::string> OldFiles;
  std::vector<std::string> CurrentFiles;
  if (llvm::Error Problem = Git.filesAt(Commit).moveInto(OldFiles))
    return Problem;
  if (llvm::Error Problem = Git.workTreeFiles().moveInto(CurrentFiles))
    return Problem;

  Changes Result;
  for (const std::string &Path : CurrentFiles)
    if (!OldFiles.contains(Path))
      Result.Added.insert(Path);

  std::vector<std::string> Paths;
  std::vector<std::string> Blobs;
  for (const auto &[Path, Blob] : OldFiles) {
    if (kindOfFile(Path) == FileKind::Other && !FilesRead.contains(Path))
      continue;
    if (!llvm::sys::fs::is_regular_file(Path))
      Result.Removed.emplace(Path);
    else if (auto File = llvm::MemoryBuffer::getFile(Path);
             File && isBlobOf(Blob, (*File)->getBuffer()))
      continue;
    Paths.emplace_back(Path);
    Blobs.push_back(Blob);
  }
  llvm::Expected<std::vector<std::string>> Texts = Git.readBlobs(Blobs);
  if (!Texts)
    return Texts.takeError();
  for (auto [Path, Text] : llvm::zip(Paths, *Texts))
    Result.Before[Path] = std::move(Text);
  return Result;
}

} // namespace cutidy
