#include "tool/frontend/FileDependencies.h"
#include "tool/project/command/CompileCommand.h"
#include "tool/support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cutidy {

std::string DependencyRecorder::absolute(const Twine &Path) const {
  SmallString<256> Result;
  Path.toVector(Result);
  return makeAbsolute(Result) ? Path.str() : std::string(Result);
}

ErrorOr<vfs::Status> DependencyRecorder::status(const Twine &Path) {
  auto Status = Files.status(Path);
  if (!Status)
    Absent.insert(absolute(Path));
  else if (!Status->isDirectory())
    Present.insert(absolute(Path));
  return Status;
}

ErrorOr<std::unique_ptr<vfs::File>>
DependencyRecorder::openFileForRead(const Twine &Path) {
  auto File = Files.openFileForRead(Path);
  if (File)
    Read.try_emplace(absolute(Path), *(*File)->getName());
  else if (File.getError() != std::errc::is_a_directory)
    Absent.insert(absolute(Path));
  return File;
}

FileDependencies DependencyRecorder::dependencies() const {
  auto IsOnDisk = [](StringRef Path) { return !isWithin(Path, BuiltinFolder); };
  FileDependencies Result;
  for (const auto &[Path, RealPath] : Read)
    if (IsOnDisk(Path))
      Result.Read.push_back({Path, RealPath, *Files.hashOf(RealPath)});
  copy_if(Absent, std::back_inserter(Result.Absent), IsOnDisk);
  for (const std::string &Path : Present)
    if (IsOnDisk(Path) && !Read.contains(Path))
      Result.Present.push_back(Path);
  return Result;
}

bool DependencyChecker::exists(StringRef Path) {
  auto [Cached, IsNew] = ExistsCache.try_emplace(Path);
  if (IsNew)
    Cached->second = Files->exists(Path);
  return Cached->second;
}

const FileDependencies::File &DependencyChecker::stateOf(StringRef Path) {
  auto [Cached, IsNew] = States.try_emplace(Path);
  FileDependencies::File &State = Cached->second;
  if (!IsNew)
    return State;
  State.RealPath = realPathIn(*Files, Path);
  if (State.RealPath != Path)
    State.Hash = hashOf(State.RealPath);
  else if (auto Bytes =
               expectedToOptional(readBytes(*Files, Path, MaxSourceSize)))
    State.Hash = xxh3_64bits((*Bytes)->getBuffer());
  return State;
}

uint64_t DependencyChecker::hashOf(StringRef RealPath) {
  return stateOf(RealPath).Hash;
}

bool DependencyChecker::isUpToDate(const FileDependencies &Dependencies) {
  auto Exists = [&](StringRef Path) { return exists(Path); };
  return all_of(Dependencies.Read,
                [&](const FileDependencies::File &Recorded) {
                  const FileDependencies::File &Current =
                      stateOf(Recorded.Path);
                  return Current.Hash == Recorded.Hash &&
                         Current.RealPath == Recorded.RealPath;
                }) &&
         none_of(Dependencies.Absent, Exists) &&
         all_of(Dependencies.Present, Exists);
}

} // namespace cutidy
