#include "tool/report/Progress.h"
#include "tool/support/Display.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

namespace cutidy {

static void showProgress(size_t Finished, size_t Total, llvm::StringRef File) {
  std::string Line;
  if (Finished < Total) {
    Line = llvm::formatv("[{0}/{1}] ", Finished, Total);
    // A line that wraps can't be overwritten.
    size_t Columns = llvm::sys::Process::StandardErrColumns();
    size_t Width = std::max(Columns ? Columns : 80, Line.size() + 1);
    std::string Name =
        File.empty() ? "precompiling headers" : displayPath(File);
    Line += printable(llvm::StringRef(Name).take_back(Width - Line.size() - 1));
  }
  llvm::errs() << "\r\033[K" + Line;
}

ProgressObserver progressReporter(bool IsVerbose) {
  if (IsVerbose)
    return {.Trace = [](const llvm::Twine &Line) {
      llvm::errs() << "cutidy: " + printable(Line.str()) + "\n";
    }};
  if (llvm::sys::Process::StandardErrIsDisplayed() &&
      llvm::sys::Process::GetEnv("TERM").value_or("dumb") != "dumb")
    return {.Progress = showProgress};
  return {};
}

} // namespace cutidy
