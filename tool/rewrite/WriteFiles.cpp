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

std::error_code writeChange(const FileChange &Change) {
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
  llvm::Expected<std::string> Current = readForRewriting(Change.Path);
  if (!Current)
    return Current.takeError();
  return *Current == Change.Before ? Error::success() : changedSinceParsed();
}

std::vector<UnwrittenFile> writeFiles(std::vector<FileChange> &Files,
                                      StringRef Root) {
  // If the file system cannot lock a folder, checkUnchanged() is the only
  // protection against a concurrent run.
  int Lock = open(Root.str().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  llvm::sys::RetryAfterSignal(-1, flock, Lock, LOCK_EX);
  llvm::scope_exit Unlock([&] { close(Lock); });

  std::vector<UnwrittenFile> Unwritten;
  bool HasCopyFailed = false;
  llvm::erase_if(Files, [&](const FileChange &Change) {
    Error Problem = Change.IsNew ? Error::success() : checkUnchanged(Change);
    if (!Problem)
      return false;
    Unwritten.push_back({Change.Path, llvm::toString(std::move(Problem))});
    HasCopyFailed |= Change.IsRuntimeHeader;
    return true;
  });

  bool IsCopyNeeded = llvm::any_of(Files, std::mem_fn(&FileChange::NeedsCopy));
  // The header is written before the files that need it.
  std::ranges::stable_partition(Files, &FileChange::IsRuntimeHeader);
  llvm::erase_if(Files, [&](const FileChange &Change) {
    if ((Change.IsRuntimeHeader && !IsCopyNeeded) ||
        (Change.IsNew && fs::exists(Change.Path)))
      return true;
    if (Change.NeedsCopy && HasCopyFailed) {
      Unwritten.push_back({Change.Path, "it needs the runtime header"});
      return true;
    }
    std::error_code Failure = writeChange(Change);
    if (Failure)
      Unwritten.push_back({Change.Path, Failure.message(), /*IsFailure=*/true});
    HasCopyFailed |= Failure && Change.IsRuntimeHeader;
    return bool(Failure);
  });
  return Unwritten;
}

} // namespace cutidy
