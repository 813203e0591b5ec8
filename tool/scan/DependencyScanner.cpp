#include "tool/scan/DependencyScanner.h"
#include "tool/scan/IncludeWalk.h"
#include "tool/support/Codec.h"
#include "tool/support/Files.h"
#include <tuple>

namespace cutidy {

using llvm::StringRef;

FileTraits DependencyScan::traits() const {
  FileTraits All;
  for (const ScannedInclude &Each : Files)
    All.add(Each.File->traits());
  return All;
}

void DependencyScanner::restart(FileSystemPtr Current) {
  Files = std::move(Current);
  IsFileCache.clear();
  ByPath.clear();
  Scans.clear();
}

const DependencyScan &DependencyScanner::scan(const ScanInput &Input) {
  auto [Cached, IsNew] = Scans.try_emplace(encode(Input));
  if (IsNew)
    Cached->second = walkIncludes(Input, *this, /*Guesser=*/nullptr);
  return Cached->second;
}

DependencyScan DependencyScanner::scanWithGuesses(const ScanInput &Input,
                                                  FolderGuesser &Guesser) {
  return walkIncludes(Input, *this, &Guesser);
}

bool DependencyScanner::isFile(StringRef Path) {
  auto [Cached, IsNew] = IsFileCache.try_emplace(Path);
  if (IsNew) {
    llvm::ErrorOr<llvm::vfs::Status> Status = Files->status(Path);
    Cached->second = Status && !Status->isDirectory();
  }
  return Cached->second;
}

const ScannedFile *DependencyScanner::fileAt(StringRef Path) {
  if (const ScannedFile *Cached = ByPath.lookup(Path))
    return Cached;
  if (!isFile(Path))
    return nullptr;
  // Scans point to the file, so it is loaded only once between restarts.
  std::string Real = realPathIn(*Files, Path);
  const ScannedFile *File = ByPath.lookup(Real);
  if (!File)
    File = ByPath[Real] = load(Real);
  return ByPath[Path] = File;
}

const ScannedFile *DependencyScanner::load(const std::string &RealPath) {
  llvm::ErrorOr<llvm::vfs::Status> Status = Files->status(RealPath);
  if (!Status)
    return nullptr;
  // For a file in memory, the unique ID includes a hash of its text.
  auto KeyOf = [](const llvm::vfs::Status &Of) {
    return std::tuple(Of.getUniqueID(), Of.getLastModificationTime(),
                      Of.getSize());
  };
  CachedFile &Stored = FileCache[RealPath];
  if (!Stored.File || KeyOf(Stored.Status) != KeyOf(*Status))
    Stored = {*Status, std::make_unique<ScannedFile>(
                           RealPath, llvm::expectedToOptional(readText(
                                         RealPath, MaxSourceSize, *Files)))};
  return Stored.File.get();
}

} // namespace cutidy
