#include "tool/rewrite/Patch.h"
#include "checks/fixes/IncludeInsertion.h"
#include "tool/frontend/BuiltinHeaders.h"
#include "tool/rewrite/Formatting.h"
#include "tool/rewrite/HeaderCopy.h"
#include "tool/rewrite/VerifyFixes.h"
#include "tool/rewrite/WriteFiles.h"
#include "tool/support/Files.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"
#include <deque>
#include <functional>
#include <map>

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

  Expected<Patch> build(bool Verify) {
    std::map<StringRef, std::vector<FixAttempt>> ByFile;
    llvm::StringSet<> Paths;
    for (const Finding &Found : Run.Findings)
      if (!Found.Fixes.Candidates.empty()) {
        ByFile[Found.Where.File].push_back({&Found});
        Paths.insert(Found.Where.File);
      }
    IncludingUnits Units(Eng, Run, Paths, Unsaved, Verify);
    for (auto &[Path, Attempts] : ByFile)
      if (Error Problem = addFile(Path, std::move(Attempts), Units.of(Path)))
        return Problem;
    if (Error Problem = locateRuntimeHeader())
      return Problem;

    if (Verify) {
      Overlay Base = Unsaved;
      if (!NewCopyPath.empty())
        Base[NewCopyPath] = runtimeHeader();
      std::vector<FileFixes *> All;
      llvm::append_range(All, llvm::make_pointer_range(AllFiles));
      verifyFixes(All, Eng.scheduler(), Base);
    }
    composeChanges();
    return std::move(Result);
  }

private:
  /// Returns the text that the fixes were made for, or an error that says why
  /// the file must be left alone.
  Expected<std::string>
  textOf(StringRef Path, llvm::ArrayRef<const IncludingUnit *> Units) const {
    if (!isWithin(Path, Run.Root))
      return llvm::createStringError("it is outside the project; see --root");
    if (!isMarkedWritable(Path) && HasWritableSources)
      return llvm::createStringError("it is read-only");
    auto UnsavedText = Unsaved.find(Path);
    Expected<std::string> Text = UnsavedText == Unsaved.end()
                                     ? readForRewriting(Path)
                                     : UnsavedText->second;
    if (!Text)
      return Text;
    uint64_t Hash = llvm::xxh3_64bits(*Text);
    for (const IncludingUnit *Unit : Units)
      for (const InputFile &Input : Unit->Before->Inputs)
        if (Input.Path == Path && Input.Hash != Hash)
          return changedSinceParsed();
    return Text;
  }

  /// Adds a file to AllFiles, or drops its fixes if it cannot be rewritten.
  Error addFile(StringRef Path, std::vector<FixAttempt> Attempts,
                std::vector<const IncludingUnit *> Units) {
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
        AllFiles.emplace_back(Path.str(), std::move(*Text), std::move(Units));
    File.Attempts = std::move(Attempts);
    File.RuntimeInclude = FileConfig->Values.RuntimeInclude;
    File.UsesCopy = File.RuntimeInclude.empty();
    for (const FixAttempt &Attempt : File.Attempts)
      for (const Fix &Candidate : Attempt.ForFinding->Fixes.Candidates)
        if (StringRef Header = Candidate.NeedsHeader;
            !Header.empty() && !File.Spellings.contains(Header))
          File.Spellings[Header] =
              isIncludeSpelling(Header)
                  ? Header.str()
                  : includeSpellingOf(realPath(Header), File);
    if (Error Problem = styleFor(Path, Run.Root).moveInto(File.Style)) {
      std::string Remark =
          "fixes were not formatted: " + llvm::toString(std::move(Problem));
      if (!llvm::is_contained(Result.Remarks, Remark))
        Result.Remarks.push_back(Remark);
    }
    return Error::success();
  }

  /// Decides where the copy of the runtime header is, and how each file
  /// includes it.
  Error locateRuntimeHeader() {
    std::vector<const FileFixes *> Needing;
    for (const FileFixes &File : AllFiles)
      if (File.UsesCopy &&
          llvm::any_of(File.Attempts, [](const FixAttempt &Attempt) {
            return Attempt.current()->NeedsRuntimeHeader;
          }))
        Needing.push_back(&File);
    if (llvm::none_of(AllFiles, std::mem_fn(&FileFixes::UsesCopy)))
      return Error::success();
    Expected<std::string> Copy = runtimeHeaderPath(Eng, Run, Needing);
    if (!Copy)
      return Copy.takeError();
    if (!llvm::sys::fs::exists(*Copy) && !Unsaved.contains(*Copy))
      NewCopyPath = *Copy;
    for (FileFixes &File : AllFiles)
      if (File.UsesCopy)
        File.RuntimeInclude = includeSpellingOf(*Copy, File);
    return Error::success();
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
    if (NewCopyPath.empty() ||
        llvm::none_of(Result.Files, std::mem_fn(&FileChange::NeedsCopy)))
      return;
    std::string Text = runtimeHeader().str();
    Result.Files.insert(Result.Files.begin(), {.Path = NewCopyPath,
                                               .After = Text,
                                               .Edits = {{0, 0, Text}},
                                               .IsNew = true});
  }

  Engine &Eng;
  const RunResult &Run;
  const Overlay &Unsaved;
  const bool HasWritableSources = hasWritableSources(Run);
  std::deque<FileFixes> AllFiles;
  /// Where to create the runtime header, or empty if no new copy is needed.
  std::string NewCopyPath;
  Patch Result;
};

} // namespace

Expected<Patch> planFixes(Engine &Eng, const RunResult &Run,
                          const Overlay &Unsaved, bool Verify) {
  return PatchBuilder(Eng, Run, Unsaved).build(Verify);
}

} // namespace cutidy
