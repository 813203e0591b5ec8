#include "tool/cli/Output.h"
#include "tool/scan/SourceTree.h"
#include "tool/support/AtomicWrite.h"
#include "tool/support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include <csignal>

namespace fs = llvm::sys::fs;

namespace cutidy {

void prepareStandardStreams(Colour When) {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  auto IsSet = [](llvm::StringRef Name) {
    return !llvm::sys::Process::GetEnv(Name).value_or("").empty();
  };
  if (When == Colour::Auto && IsSet("NO_COLOR"))
    When = Colour::Never;
  if (When == Colour::Auto && IsSet("FORCE_COLOR"))
    When = Colour::Always;
  for (llvm::raw_fd_ostream *Stream : {&llvm::outs(), &llvm::errs()})
    Stream->enable_colors(When == Colour::Auto ? Stream->has_colors()
                                               : When == Colour::Always);
}

llvm::Error checkOutputIsNoSource(llvm::StringRef Path,
                                  llvm::ArrayRef<AnalysedUnit> Units) {
  std::string Real = realPath(Path);
  auto ReadsIt = [&](const AnalysedUnit &Unit) {
    return Unit.Result.inputAt(Real) != nullptr;
  };
  if (!fs::is_regular_file(Path) ||
      (kindOfFile(Real) == FileKind::Other && llvm::none_of(Units, ReadsIt)))
    return llvm::Error::success();
  return llvm::createStringError("--output would overwrite the source file " +
                                 Path + "; name another file for the report");
}

static llvm::Error flushAndCheck(llvm::raw_fd_ostream &Out,
                                 llvm::StringRef Name, llvm::Error PrintError) {
  std::error_code Failure = flushStream(Out);
  if (PrintError || !Failure || Failure == std::errc::broken_pipe)
    return PrintError;
  return llvm::createStringError("can't write " + Name + ": " +
                                 Failure.message());
}

llvm::Error
writeOutput(llvm::StringRef Path,
            llvm::function_ref<llvm::Error(llvm::raw_ostream &)> Print) {
  if (Path.empty() || Path == "-")
    return flushAndCheck(llvm::outs(), "to standard output",
                         Print(llvm::outs()));

  auto CantWrite = [&](const std::string &Why) {
    return llvm::createStringError("can't write " + Path + ": " + Why);
  };
  // A device, a pipe or a link must not be replaced.
  if (fs::is_symlink_file(Path) ||
      (fs::exists(Path) && !fs::is_regular_file(Path))) {
    std::error_code Failure;
    llvm::raw_fd_ostream Out(Path, Failure);
    Out.enable_colors(false);
    return Failure ? CantWrite(Failure.message())
                   : flushAndCheck(Out, Path, Print(Out));
  }

  std::string Text;
  llvm::raw_string_ostream Out(Text);
  Out.enable_colors(false);
  if (llvm::Error Problem = Print(Out))
    return Problem;
  if (std::error_code Failure = writeFileAtomically(Path, {Text}))
    return CantWrite(Failure.message());
  return llvm::Error::success();
}

} // namespace cutidy
