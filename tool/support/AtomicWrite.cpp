// llvm::writeToOutput is not used because it would lose the old file's owner
// and permissions.

#include "tool/support/AtomicWrite.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <csignal>
#include <sys/stat.h>
#include <unistd.h>

namespace cutidy {

std::error_code flushStream(llvm::raw_fd_ostream &Out) {
  Out.flush();
  std::error_code Failure = Out.error();
  Out.clear_error();
  return Failure;
}

static std::error_code copyOwnership(const std::string &From, int Descriptor) {
  struct stat Old{};
  if (stat(From.c_str(), &Old) != 0)
    return {};
  // Only root may change the owner, but the group may still be kept.
  if (fchown(Descriptor, Old.st_uid, Old.st_gid) != 0)
    std::ignore = fchown(Descriptor, -1, Old.st_gid);
  return fchmod(Descriptor, Old.st_mode & ALLPERMS) == 0
             ? std::error_code()
             : llvm::errnoAsErrorCode();
}

std::error_code writeFileAtomically(llvm::StringRef Path,
                                    llvm::ArrayRef<llvm::StringRef> Parts,
                                    Durability Mode) {
  namespace fs = llvm::sys::fs;
  sigset_t AllSignals, OldMask;
  sigfillset(&AllSignals);
  pthread_sigmask(SIG_BLOCK, &AllSignals, &OldMask);
  // With this signal ignored, a write past the limit on file sizes fails with
  // an error, as it would on a full disk.
  auto *OldHandler = std::signal(SIGXFSZ, SIG_IGN);
  llvm::scope_exit Restore([&] {
    pthread_sigmask(SIG_SETMASK, &OldMask, nullptr);
    std::signal(SIGXFSZ, OldHandler);
  });

  // createUniqueFile would also replace each % in the name of the folder.
  llvm::SmallString<256> Name, TempPath(llvm::sys::path::parent_path(Path));
  fs::createUniquePath(".cutidy-%%%%%%%%", Name, /*MakeAbsolute=*/false);
  llvm::sys::path::append(TempPath, Name);
  int Descriptor = -1;
  if (std::error_code Failure =
          fs::openFileForWrite(TempPath, Descriptor, fs::CD_CreateNew))
    return Failure;

  llvm::raw_fd_ostream Out(Descriptor, /*shouldClose=*/false);
  for (llvm::StringRef Part : Parts)
    Out << Part;
  std::error_code Failure = flushStream(Out);
  if (!Failure)
    Failure = copyOwnership(Path.str(), Descriptor);
  if (!Failure && Mode == Durability::Synced && fsync(Descriptor) != 0)
    Failure = llvm::errnoAsErrorCode();
  if (close(Descriptor) != 0 && !Failure)
    Failure = llvm::errnoAsErrorCode();
  if (!Failure)
    Failure = fs::rename(TempPath, Path);
  if (Failure)
    std::ignore = fs::remove(TempPath);
  return Failure;
}

} // namespace cutidy
