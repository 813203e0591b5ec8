#include "tool/cli/Fix.h"
#include "tool/cli/Output.h"
#include "tool/report/Diff.h"
#include "tool/rewrite/BriefHeader.h"
#include "tool/rewrite/HeaderWorth.h"
#include "tool/rewrite/WriteFiles.h"
#include "tool/support/Display.h"
#include "tool/support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"
#include <array>
#include <map>

using llvm::Error;

namespace cutidy {

static std::string leftAlone(llvm::StringRef Path, llvm::StringRef Why) {
  return displayPath(Path) + " was left alone: " + Why.str();
}

/// Returns remarks that say what the patch does and what it leaves out.
static std::vector<std::string> describePatch(const Patch &Planned,
                                              bool IsApplied) {
  unsigned Fixes = 0, Files = 0, FatalLaunchChecks = 0;
  std::vector<std::string> Lines;
  for (const FileChange &Change : Planned.Files) {
    Fixes += Change.Fixes;
    Files += !Change.IsRuntimeHeader;
    FatalLaunchChecks += Change.FatalLaunchChecks;
    if (Change.IsNew)
      Lines.push_back(
          (IsApplied ? "copied the runtime header to "
                     : "the patch adds the runtime header as ") +
          displayPath(Change.Path) +
          (namesOfBriefHeader(Change.After)
               ? "; --runtime-header=none keeps to your own checks"
               : "; --runtime-header=brief gives only the macros that are "
                 "used, and =none keeps to your own checks"));
    else if (Change.IsRuntimeHeader)
      Lines.push_back((IsApplied ? "updated the runtime header in "
                                 : "the patch updates the runtime header in ") +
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

  for (const DroppedFix &Dropped : Planned.Dropped) {
    const Location &Where = Dropped.ForFinding->Where;
    std::string Line =
        Dropped.IsForFile
            ? leftAlone(Dropped.ForFinding->fixedFile(), Dropped.Why)
            : "the fix at " + displayPath(Where.File) + ":" +
                  std::to_string(Where.Line) +
                  " was not applied: " + Dropped.Why;
    if (Lines.empty() || Lines.back() != Line)
      Lines.push_back(std::move(Line));
  }
  llvm::append_range(Lines, Planned.Remarks);
  return Lines;
}

namespace {

/// Remembers why fixes were dropped. Findings are looked up without their line,
/// which the other fixes may have changed.
class DroppedFixes {
public:
  explicit DroppedFixes(const Patch &Planned) {
    for (const DroppedFix &Dropped : Planned.Dropped)
      Reasons[keyOf(*Dropped.ForFinding)] =
          (Dropped.IsForFile ? "the file was left alone: " : "") + Dropped.Why;
  }

  /// Keeps the report from offering a fix that was just dropped.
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

Error showFixes(const CommandLine &Args, Engine &Eng, RunResult &Run) {
  llvm::Expected<Patch> Planned = planFixes(Eng, Run);
  if (!Planned)
    return Planned.takeError();
  llvm::append_range(Run.Remarks, describePatch(*Planned, /*IsApplied=*/false));
  DroppedFixes(*Planned).withdrawFrom(Run);
  // A patch can't reach out of the folder in which it is applied.
  std::string Folder = realPath(absolutePath("."));
  if (llvm::any_of(Planned->Files, [&](const FileChange &Change) {
        return !isWithin(Change.Path, Folder);
      })) {
    Folder = Run.Root;
    Run.Remarks.push_back("apply the patch in " + Folder);
  }
  return writeOutput(Args.Output, [&](llvm::raw_ostream &Out) {
    printDiff(Planned->Files, Folder, Out);
    return Error::success();
  });
}

Error applyFixes(Engine &Eng, KnownFindings &Known, RunResult &Run) {
  llvm::Expected<Patch> Planned = planFixes(Eng, Run);
  if (!Planned)
    return Planned.takeError();
  bool HasChanges = !Planned->Files.empty();
  std::vector<std::string> Failures;
  for (const UnwrittenFile &File : writeFiles(Planned->Files, Run.Root))
    if (File.IsFailure)
      Failures.push_back(displayPath(File.Path) + ": " + File.Why);
    else
      Planned->Remarks.push_back(leftAlone(File.Path, File.Why));
  std::vector<std::string> Description =
      describePatch(*Planned, /*IsApplied=*/true);
  if (!Failures.empty())
    return llvm::createStringError("can't write " + llvm::join(Failures, "; ") +
                                   "; every file is either fixed or as it was" +
                                   (Description.empty() ? "" : "; ") +
                                   llvm::join(Description, "; "));

  DroppedFixes Dropped(*Planned);
  if (HasChanges) {
    if (Error Problem = Eng.run().moveInto(Run))
      return Problem;
    if (Error Problem = Known.removeFrom(Run))
      return Problem;
    withholdHeaderFixes(Eng, Run);
  }
  Dropped.withdrawFrom(Run);
  llvm::append_range(Run.Remarks, Description);
  return Error::success();
}

} // namespace cutidy
