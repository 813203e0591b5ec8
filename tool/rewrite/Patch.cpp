#include "tool/rewrite/Patch.h"
#include "checks/fixes/IncludeInsertion.h"
#include "tool/rewrite/Formatting.h"
#include "tool/rewrite/IncludeSpelling.h"
#include "tool/rewrite/PortableFixes.h"
#include "tool/rewrite/RuntimeCopy.h"
#include "tool/rewrite/VerifyFixes.h"
#include "tool/rewrite/WriteFiles.h"
#include "tool/support/Display.h"
#include "tool/support/Files.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"
#include <deque>
#include <functional>
#include <map>
#include <set>

using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

namespace cutidy {
namespace {

bool isMarkedWritable(StringRef Path) {
  llvm::ErrorOr<llvm::sys::fs::perms> Mode =
      llvm::sys::fs::getPermissions(Path);
  return !Mode || (*Mode & llvm::sys::fs::all_write);
}

/// Whether any source of the project has a write permission bit. If so, a file
/// without one is read-only on purpose, and is left alone even by the
/// superuser. If not, the tree was just copied from read-only storage.
bool hasWritableSources(const RunResult &Run) {
  for (const AnalysedUnit &Unit : Run.Units)
    for (const InputFile &Input : Unit.Result.Inputs)
      if (isWithin(Input.Path, Run.Root) && isMarkedWritable(Input.Path))
        return true;
  return false;
}

class PatchBuilder {
public:
  PatchBuilder(Engine &Eng, const RunResult &Run, const Overlay &Unsaved)
      : Eng(Eng), Run(Run), Unsaved(Unsaved) {}

  Expected<Patch> build() {
    std::map<StringRef, std::vector<FixAttempt>> ByFile;
    llvm::StringSet<> Paths;
    for (const Finding &Found : Run.Findings)
      if (Found.Fixes.chosen()) {
        FixAttempt &Attempt = ByFile[Found.fixedFile()].emplace_back(&Found);
        llvm::append_range(Attempt.Candidates,
                           llvm::make_pointer_range(Found.Fixes.Candidates));
        Paths.insert(Found.fixedFile());
      }
    IncludingUnits Units(Eng, Run, Paths, Unsaved);
    for (auto &[Path, Attempts] : ByFile)
      if (Error Problem = addFile(Path, std::move(Attempts), Units))
        return Problem;
    dropThoseThatLackAMend();
    if (Error Problem = Copy.locate(Unsaved))
      return Problem;

    do
      verify(llvm::to_vector(llvm::make_pointer_range(AllFiles)));
    while (dropThoseThatLackAMend());
    Copy.shorten([&](llvm::ArrayRef<FileFixes *> Files) { verify(Files); });
    composeChanges();
    return std::move(Result);
  }

private:
  void verify(llvm::ArrayRef<FileFixes *> Files) {
    Overlay Base = Unsaved;
    Copy.addTo(Base);
    llvm::StringSet<> Missing;
    for (const AnalysedUnit &Unit : Run.Units)
      Missing.insert_range(Unit.Result.Coverage.MissingHeaders);
    verifyFixes(Files, Eng.scheduler(), Base, Missing);
  }

  /// Returns the text that the fixes were made for, or an error that says why
  /// the file must be left alone.
  Expected<std::string> textOf(StringRef Path,
                               const IncludingUnits &Units) const {
    if (!isWithin(Path, Run.Root))
      return llvm::createStringError("it is outside the project; see --root");
    if (!isMarkedWritable(Path) && HasWritableSources)
      return llvm::createStringError("it is read-only");
    if (StringRef Failed = Units.failedIncluderOf(Path); !Failed.empty())
      return llvm::createStringError(displayPath(Failed) +
                                     " includes it and could not be parsed");
    auto UnsavedText = Unsaved.find(Path);
    Expected<std::string> Text = UnsavedText == Unsaved.end()
                                     ? readForRewriting(Path)
                                     : UnsavedText->second;
    if (!Text)
      return Text;
    uint64_t Hash = llvm::xxh3_64bits(*Text);
    for (const IncludingUnit *Unit : Units.of(Path))
      if (Unit->Before->inputAt(Path)->Hash != Hash)
        return changedSinceParsed();
    return Text;
  }

  /// Whether the fix of \p Found mends a macro that a unit outside the run has
  /// expanded too.
  static bool isMacroUsedElsewhere(const Finding &Found,
                                   const FileFixes &File) {
    return !Found.Fixes.chosenInPlace() && !Found.Fixes.chosen()->Mends &&
           llvm::any_of(File.IncludedBy, [&](const IncludingUnit *Unit) {
             return !Unit->IsInRun && !Unit->IsPort &&
                    (llvm::is_contained(Unit->Before->SoundMacroSites,
                                        Found.Cause) ||
                     llvm::any_of(Unit->Before->Findings,
                                  [&](const Finding &Other) {
                                    return Other.Cause == Found.Cause;
                                  }));
           });
  }

  /// Gives \p File the include folders of a unit that reads \p Header.
  void borrowFolders(FileFixes &File, StringRef Header) const {
    for (const AnalysedUnit &Unit : Run.Units)
      if (Unit.IsRequested && Unit.Result.inputAt(Header)) {
        llvm::copy_if(Unit.Input->Command.Flags,
                      std::back_inserter(File.BorrowedFolders),
                      std::mem_fn(&Flag::isIncludeFolder));
        return;
      }
  }

  /// Adds a file to AllFiles, or drops its fixes if it cannot be rewritten.
  Error addFile(StringRef Path, std::vector<FixAttempt> Attempts,
                const IncludingUnits &Units) {
    Expected<std::string> Text = textOf(Path, Units);
    if (!Text) {
      std::string Why = llvm::toString(Text.takeError());
      for (const FixAttempt &Attempt : Attempts)
        Result.Dropped.push_back({Attempt.ForFinding, Why, /*IsForFile=*/true});
      return Error::success();
    }
    Expected<const EffectiveConfig &> FileConfig =
        Eng.configuration().ofFile(Path);
    if (!FileConfig)
      return FileConfig.takeError();

    FileFixes &File =
        AllFiles.emplace_back(Path.str(), std::move(*Text), Units.of(Path));
    File.Attempts = std::move(Attempts);
    for (FixAttempt &Attempt : File.Attempts)
      if (isMacroUsedElsewhere(*Attempt.ForFinding, File))
        Attempt = {Attempt.ForFinding,
                   {},
                   "other files use the macro; fix them in the same run"};
    keepToPortableFixes(File);
    File.RuntimeInclude = FileConfig->Values.RuntimeInclude;
    File.UsesCopy =
        File.RuntimeInclude.empty() && Eng.rootConfig().RuntimeHeader != "none";
    for (const FixAttempt &Attempt : File.Attempts)
      for (const Fix &Candidate : Attempt.ForFinding->Fixes.Candidates)
        if (StringRef Header = Candidate.NeedsHeader;
            !Header.empty() && !File.Spellings.contains(Header)) {
          borrowFolders(File, Header);
          File.Spellings[Header] =
              isIncludeSpelling(Header)
                  ? Header.str()
                  : includeSpellingOf(realPath(Header), File);
        }
    if (Error Problem = styleFor(Path, Run.Root).moveInto(File.Style)) {
      std::string Remark =
          "fixes were not formatted: " + llvm::toString(std::move(Problem));
      if (!llvm::is_contained(Result.Remarks, Remark))
        Result.Remarks.push_back(Remark);
    }
    return Error::success();
  }

  /// Drops the candidates whose Fix::NeedsMends are not part of the patch, as
  /// when a baseline accepts that fault. Returns whether there were any.
  bool dropThoseThatLackAMend() {
    std::set<Location> Mended;
    for (const FileFixes &File : AllFiles) {
      if (llvm::none_of(File.Attempts, [](const FixAttempt &Attempt) {
            return Attempt.mendedFault().has_value();
          }))
        continue;
      std::vector<const Finding *> Conflicts = File.compose().Conflicts;
      for (const FixAttempt &Attempt : File.Attempts)
        if (std::optional<Location> Fault = Attempt.mendedFault();
            Fault && !llvm::is_contained(Conflicts, Attempt.ForFinding))
          Mended.insert(*Fault);
    }
    auto LacksMend = [&](const Fix *Candidate) {
      return llvm::any_of(Candidate->NeedsMends, [&](const Location &Fault) {
        return !Mended.contains(Fault);
      });
    };
    bool HasDropped = false;
    for (FileFixes &File : AllFiles)
      HasDropped |= File.dropCandidates(
          LacksMend, "its check needs a fault mended that this run leaves");
    return HasDropped;
  }

  void composeChanges() {
    for (const FileFixes &File : AllFiles) {
      FileChange Change = File.compose();
      for (const Finding *Found : Change.Conflicts)
        Result.Dropped.push_back(
            {Found, "it overlaps another fix; run --fix again"});
      if (Change.Fixes > 0)
        Result.Files.push_back(std::move(Change));
      for (const FixAttempt &Attempt : File.Attempts)
        if (!Attempt.current())
          Result.Dropped.push_back({Attempt.ForFinding, Attempt.Why});
    }
    if (std::optional<FileChange> Change = Copy.change())
      Result.Files.push_back(std::move(*Change));
  }

  Engine &Eng;
  const RunResult &Run;
  const Overlay &Unsaved;
  const bool HasWritableSources = hasWritableSources(Run);
  std::deque<FileFixes> AllFiles;
  RuntimeCopy Copy{Eng, Run, AllFiles};
  Patch Result;
};

} // namespace

Expected<Patch> planFixes(Engine &Eng, const RunResult &Run,
                          const Overlay &Unsaved) {
  return PatchBuilder(Eng, Run, Unsaved).build();
}

} // namespace cutidy
