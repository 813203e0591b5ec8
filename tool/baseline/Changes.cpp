#include "tool/baseline/Changes.h"
#include "tool/scan/SourceTree.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include <vector>

using llvm::StringRef;

namespace cutidy {

llvm::Expected<Changes> changesSince(const Repository &Git, StringRef Commit,
                                     const llvm::StringSet<> &Read) {
  llvm::StringMap<std::string> Then;
  std::vector<std::string> Now;
  if (llvm::Error Problem = Git.filesAt(Commit).moveInto(Then))
    return Problem;
  if (llvm::Error Problem = Git.filesNow().moveInto(Now))
    return Problem;

  Changes Found;
  for (const std::string &Path : Now)
    if (!Then.contains(Path))
      Found.Added.insert(Path);

  std::vector<std::string> Paths;
  std::vector<std::string> Blobs;
  for (const auto &[Path, Blob] : Then) {
    if (kindOfFile(Path) == FileKind::Other && !Read.contains(Path))
      continue;
    if (!llvm::sys::fs::is_regular_file(Path))
      Found.Removed.emplace(Path);
    else if (auto File = llvm::MemoryBuffer::getFile(Path);
             File && isBlobOf(Blob, (*File)->getBuffer()))
      continue;
    Paths.emplace_back(Path);
    Blobs.push_back(Blob);
  }
  llvm::Expected<std::vector<std::string>> Texts = Git.read(Blobs);
  if (!Texts)
    return Texts.takeError();
  for (auto [Path, Text] : llvm::zip(Paths, *Texts))
    Found.Before[Path] = std::move(Text);
  return Found;
}

} // namespace cutidy
