#include "tool/support/Git.h"
#include "tool/support/AtomicWrite.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include <unistd.h>

namespace cutidy {

using llvm::StringRef;

namespace {

/// A temporary file to which one of git's standard streams is redirected.
class StreamFile {
public:
  std::error_code create(StringRef Contents) {
    int Descriptor = -1;
    if (std::error_code Failure = llvm::sys::fs::createTemporaryFile(
            "cutidy-git", "", Descriptor, Path))
      return Failure;
    Remover.setFile(Path);
    llvm::raw_fd_ostream Out(Descriptor, /*shouldClose=*/true);
    Out << Contents;
    return flushStream(Out);
  }

  StringRef path() const { return Path; }

  std::string contents() const {
    auto File = llvm::MemoryBuffer::getFile(Path);
    return File ? (*File)->getBuffer().str() : "";
  }

private:
  llvm::SmallString<128> Path;
  llvm::FileRemover Remover;
};

std::vector<StringRef> gitEnvironment() {
  // A partial clone would fetch what it lacks, with commands that it
  // configures.
  std::vector<StringRef> Variables = {"GIT_NO_LAZY_FETCH=1",
                                      "GIT_ALLOW_PROTOCOL=none"};
  // Inside a git hook the last three are set, relative to a folder that need
  // not be the one we run git in.
  static constexpr StringRef Dropped[] = {"GIT_NO_LAZY_FETCH",
                                          "GIT_ALLOW_PROTOCOL", "GIT_DIR",
                                          "GIT_WORK_TREE", "GIT_INDEX_FILE"};
  for (char **Entry = environ; *Entry; ++Entry)
    if (!llvm::is_contained(Dropped, StringRef(*Entry).split('=').first))
      Variables.emplace_back(*Entry);
  return Variables;
}

} // namespace

llvm::Expected<std::string>
runGit(StringRef Folder, llvm::ArrayRef<StringRef> Arguments, StringRef Input) {
  llvm::ErrorOr<std::string> Program = llvm::sys::findProgramByName("git");
  if (!Program)
    return llvm::createStringError("git is not on PATH; install it");
  // A repository's configuration can name a file monitor for git to run.
  std::vector<StringRef> Command = {
      "git", "--no-pager", "-c", "core.fsmonitor=", "-C", Folder};
  llvm::append_range(Command, Arguments);

  StreamFile In, Out, Errors;
  for (std::error_code Failure :
       {In.create(Input), Out.create(""), Errors.create("")})
    if (Failure)
      return llvm::createStringError("can't make a temporary file for git: " +
                                     Failure.message());
  std::string Message;
  if (llvm::sys::ExecuteAndWait(*Program, Command, gitEnvironment(),
                                {In.path(), Out.path(), Errors.path()}, 0, 0,
                                &Message) == 0)
    return Out.contents();
  Message += Errors.contents();
  // Git gives its advice for this on a later line, and in the user's language.
  if (StringRef(Message).contains("safe.directory"))
    return llvm::createStringError(
        "git refuses this checkout, which belongs to another user; if you "
        "trust it, run `git config --global --add safe.directory " +
        findCheckout(Folder) + "`");
  return llvm::createStringError("git " + Arguments.front() + " failed: " +
                                 StringRef(Message).split('\n').first);
}

llvm::Expected<llvm::StringSet<>> untrackedFiles(StringRef Folder) {
  llvm::Expected<std::string> Listing =
      runGit(Folder, {"ls-files", "-z", "--others", "--directory"});
  if (!Listing)
    return Listing.takeError();
  llvm::StringSet<> Paths;
  for (StringRef Name : llvm::split(*Listing, '\0'))
    if (!Name.empty())
      Paths.insert((Folder + "/" + Name.rtrim('/')).str());
  return Paths;
}

StringRef findCheckout(StringRef Folder) {
  while (!Folder.empty() && !llvm::sys::fs::exists(Folder + "/.git"))
    Folder = llvm::sys::path::parent_path(Folder);
  return Folder;
}

} // namespace cutidy
