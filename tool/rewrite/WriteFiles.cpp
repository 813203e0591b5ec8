#include "tool/rewrite/WriteFiles.h"
#include "tool/support/AtomicWrite.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <fcntl.h>
#include <functional>
#include <sys/file.h>
#include <unistd.h>

using llvm::Error;
using llvm::StringRef;
namespace fs = llvm::sys::fs;

namespace cutidy {

llvm::Expected<std::string> readForRewriting(StringRef Path) {
  // The file is read as volatile, since a mapped file could be truncated while
  // it is in use.
  auto Buffer = llvm::MemoryBuffer::getFile(Path, false, false, true);
  if (!Buffer)
    return llvm::errorCodeToError(Buffer.getError());
  if (!fs::can_write(Path))
    return llvm::createStringError("it is read-only");
  if (!fs::can_write(llvm::sys::path::parent_path(Path)))
    return llvm::createStringError("its folder is read-only");
  return (*Buffer)->getBuffer().str();
}

Error changedSinceParsed() {
  return llvm::createStringError("it has changed since it was parsed");
}

/// Writes one file, and creates its folder if need be.
static std::error_code writeChange(const FileChange &Change) {
  StringRef Folder = llvm::sys::path::parent_path(Change.Path);
  llvm::scope_exit RemoveIfEmpty([&, IsNew = !fs::exists(Folder)] {
    if (IsNew)
      rmdir(Folder.str().c_str());
  });
  if (std::error_code Failure =
          fs::create_directories(Folder, /*IgnoreExisting=*/true, fs::all_all))
    return Failure;
  return writeFileAtomically(Change.Path, {Change.After}, Durability::Synced);
}

static Error checkUnchanged(const FileChange &Change) {
  if (Change.IsNew && !fs::exists(Change.Path))
    return Error::success();
  llvm::Expected<std::string> Current = readForRewriting(Change.Path);
  if (!Current)
    return Current.takeError();
  // A concurrent run may have made the same copy of the runtime header.
  return *Current == (Change.IsNew ? Change.After : Change.Before)
             ? Error::success()
             : changedSinceParsed();
}

std::vector<UnwrittenFile> writeFiles(std::vector<FileChange> &Files,
                                      StringRef Root) {
  // If the file system cannot lock a folder, checkUnchanged() is the only
  // protection against a concurrent run.
  int Lock = open(Root.str().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  llvm::sys::RetryAfterSignal(-1, flock, Lock, LOCK_EX);
  llvm::scope_exit Unlock([&] { close(Lock); });

  std::vector<UnwrittenFile> Unwritten;
  bool LacksCopy = false, LacksMend = false;
  auto LeaveOut = [&](const FileChange &Change, std::string Why,
                      bool IsFailure = false) {
    Unwritten.push_back({Change.Path, std::move(Why), IsFailure});
    LacksCopy |= Change.IsRuntimeHeader;
    LacksMend |= Change.HasMend;
    return true;
  };
  llvm::erase_if(Files, [&](const FileChange &Change) {
    Error Problem = checkUnchanged(Change);
    return Problem && LeaveOut(Change, llvm::toString(std::move(Problem)));
  });

  // All the files that need the copy may just have been left out.
  bool IsCopyNeeded = Unwritten.empty() ||
                      llvm::any_of(Files, std::mem_fn(&FileChange::NeedsCopy));
  // A file is written after those that it may need.
  std::ranges::stable_partition(Files, &FileChange::HasMend);
  std::ranges::stable_partition(Files, &FileChange::IsRuntimeHeader);
  llvm::erase_if(Files, [&](const FileChange &Change) {
    if ((Change.IsRuntimeHeader && !IsCopyNeeded) ||
        (Change.IsNew && fs::exists(Change.Path)))
      return true;
    if (Change.NeedsCopy && LacksCopy)
      return LeaveOut(Change, "it needs the runtime header");
    if (Change.NeedsMend && LacksMend)
      return LeaveOut(Change,
                      "it may need a fix in a file that was not written");
    std::error_code Failure = writeChange(Change);
    return Failure && LeaveOut(Change, Failure.message(), /*IsFailure=*/true);
  });
  return Unwritten;
}

} // namespace cutidy
