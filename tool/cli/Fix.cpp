#include "tool/cli/Fix.h"
#include "tool/cli/Output.h"
#include "tool/report/Diff.h"
#include "tool/rewrite/WriteFiles.h"
#include "tool/support/Display.h"
#include "tool/support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

using llvm::Error;

namespace cutidy {

static std::string leftAlone(llvm::StringRef Path, llvm::StringRef Why) {
  return displayPath(Path) + " was left alone: " + Why.str();
}

/// What the patch does, and what it leaves out.
static std::vector<std::string> accountOf(const Patch &Made, bool IsApplied) {
  unsigned Fixes = 0, Files = 0, FatalLaunchChecks = 0;
  std::vector<std::string> Lines;
  for (const FileChange &Change : Made.Files) {
    Fixes += Change.Fixes;
    Files += !Change.IsNew;
    FatalLaunchChecks += Change.FatalLaunchChecks;
    if (Change.IsNew)
      Lines.push_back((IsApplied ? "copied the runtime header to "
                                 : "the patch adds the runtime header as ") +
                      displayPath(Change.Path));
    else if (Change.IsHeader && !Change.Includes.empty())
      Lines.push_back("the header " + displayPath(Change.Path) +
                      " gains #include " +
                      llvm::join(Change.Includes, " and ") +
                      ", which every build that uses it has to find");
  }
  if (Fixes > 0)
    Lines.insert(Lines.begin(), (IsApplied ? "applied " : "the patch has ") +
                                    counted(Fixes, "fix", "fixes") + " to " +
                                    counted(Files, "file"));
  if (FatalLaunchChecks > 0)
    Lines.emplace_back("a checked launch with an empty grid stops the program; "
                       "--fix-mode=report adds checks that only print");

  for (const DroppedFix &Dropped : Made.Dropped) {
    const Location &Where = Dropped.Of->Where;
    std::string Line = Dropped.IsForFile
                           ? leftAlone(Where.File, Dropped.Why)
                           : "the fix at " + displayPath(Where.File) + ":" +
                                 std::to_string(Where.Line) +
                                 " was not applied: " + Dropped.Why;
    if (Lines.empty() || Lines.back() != Line)
      Lines.push_back(std::move(Line));
  }
  llvm::append_range(Lines, Made.Remarks);
  return Lines;
}

namespace {

/// Why fixes were dropped, for findings whose lines may have moved since.
class DroppedFixes {
public:
  explicit DroppedFixes(const Patch &Made) {
    for (const DroppedFix &Next : Made.Dropped)
      Reasons[keyOf(*Next.Of)] =
          (Next.IsForFile ? "the file was left alone: " : "") + Next.Why;
  }

  /// Keeps the report from offering a fix that was just given up.
  void withdrawFrom(RunResult &Run) const {
    for (Finding &Found : Run.Findings)
      if (auto Reason = Reasons.find(keyOf(Found)); Reason != Reasons.end())
        Found.Fixes = {.WhyNone = Reason->second};
  }

private:
  using Key = std::array<std::string, 4>;
  static Key keyOf(const Finding &Found) {
    return {Found.Where.File, Found.Check, Found.Function, Found.Code};
  }

  std::map<Key, std::string> Reasons;
};

} // namespace

Error showFixes(const CommandLine &Given, Engine &Project, RunResult &Run) {
  llvm::Expected<Patch> Made = planFixes(Project, Run);
  if (!Made)
    return Made.takeError();
  llvm::append_range(Run.Remarks, accountOf(*Made, /*IsApplied=*/false));
  DroppedFixes(*Made).withdrawFrom(Run);
  // A patch can't reach out of the folder in which it is applied.
  std::string Folder = realPath(absolutePath("."));
  if (llvm::any_of(Made->Files, [&](const FileChange &Change) {
        return !isWithin(Change.Path, Folder);
      })) {
    Folder = Run.Root;
    Run.Remarks.push_back("apply the patch in " + Folder);
  }
  return writeOutput(Given.Output, [&](llvm::raw_ostream &Out) {
    printDiff(Made->Files, Folder, Out);
    return Error::success();
  });
}

Error applyFixes(Engine &Project, KnownFindings &Known, RunResult &Run) {
  llvm::Expected<Patch> Made = planFixes(Project, Run);
  if (!Made)
    return Made.takeError();
  bool HasChanges = !Made->Files.empty();
  std::vector<std::string> Failures;
  for (const UnwrittenFile &File : writeFiles(Made->Files, Run.Root))
    if (File.IsFailure)
      Failures.push_back(displayPath(File.Path) + ": " + File.Why);
    else
      Made->Remarks.push_back(leftAlone(File.Path, File.Why));
  std::vector<std::string> Account = accountOf(*Made, /*IsApplied=*/true);
  if (!Failures.empty())
    return llvm::createStringError("can't write " + llvm::join(Failures, "; ") +
                                   "; every file is either fixed or as it was" +
                                   (Account.empty() ? "" : "; ") +
                                   llvm::join(Account, "; "));

  DroppedFixes Dropped(*Made);
  if (HasChanges) {
    if (Error Problem = Project.run().moveInto(Run))
      return Problem;
    if (Error Problem = Known.removeFrom(Run))
      return Problem;
  }
  Dropped.withdrawFrom(Run);
  llvm::append_range(Run.Remarks, Account);
  return Error::success();
}

} // namespace cutidy
