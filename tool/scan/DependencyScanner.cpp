#include "tool/scan/DependencyScanner.h"
#include "tool/scan/IncludeWalk.h"
#include "tool/support/Codec.h"
#include "tool/support/Files.h"

namespace cutidy {

using llvm::StringRef;

FileTraits DependencyScan::traits() const {
  FileTraits All;
  for (const ScannedInclude &Included : Files)
    All.add(Included.File->traits());
  return All;
}

void DependencyScanner::restart(FileSystemPtr Current) {
  Files = std::move(Current);
  Existence.clear();
  ByPath.clear();
  Scans.clear();
}

const DependencyScan &DependencyScanner::scan(const ScanInput &Input) {
  auto [Known, IsNew] = Scans.try_emplace(encode(Input));
  if (IsNew)
    Known->second = walkIncludes(Input, *this, /*Guesser=*/nullptr);
  return Known->second;
}

DependencyScan DependencyScanner::scanWithGuesses(const ScanInput &Input,
                                                  FolderGuesser &Guesser) {
  return walkIncludes(Input, *this, &Guesser);
}

bool DependencyScanner::isFile(StringRef Path) {
  auto [Known, IsNew] = Existence.try_emplace(Path);
  if (IsNew) {
    llvm::ErrorOr<llvm::vfs::Status> Status = Files->status(Path);
    Known->second = Status && !Status->isDirectory();
  }
  return Known->second;
}

const ScannedFile *DependencyScanner::fileAt(StringRef Path) {
  if (const ScannedFile *Known = ByPath.lookup(Path))
    return Known;
  if (!isFile(Path))
    return nullptr;
  // Scans point to the file, so it is loaded only once between restarts.
  std::string Real = realPath(Path);
  const ScannedFile *File = ByPath.lookup(Real);
  if (!File)
    File = ByPath[Real] = load(Real);
  return ByPath[Path] = File;
}

const ScannedFile *DependencyScanner::load(const std::string &RealPath) {
  llvm::ErrorOr<llvm::vfs::Status> Status = Files->status(RealPath);
  if (!Status)
    return nullptr;
  // The identity of a file in memory is a hash of its text.
  auto KeyOf = [](const llvm::vfs::Status &Of) {
    return std::tuple(Of.getUniqueID(), Of.getLastModificationTime(),
                      Of.getSize());
  };
  Version &Stored = Versions[RealPath];
  if (!Stored.File || KeyOf(Stored.Status) != KeyOf(*Status))
    Stored = {*Status, std::make_unique<ScannedFile>(
                           RealPath, llvm::expectedToOptional(readText(
                                         RealPath, MaxSourceSize, *Files)))};
  return Stored.File.get();
}

} // namespace cutidy
