#include "tool/rewrite/Patch.h"
#include "checks/fixes/IncludeInsertion.h"
#include "tool/frontend/BuiltinHeaders.h"
#include "tool/rewrite/Formatting.h"
#include "tool/rewrite/HeaderCopy.h"
#include "tool/rewrite/VerifyFixes.h"
#include "tool/rewrite/WriteFiles.h"
#include "tool/support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"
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

/// Root may write any file, and still leaves one alone that was singled out as
/// read-only. Where all are, the tree only comes from a read-only store.
bool hasWritableSources(const RunResult &Run) {
  for (const AnalysedUnit &Done : Run.Units)
    for (const InputFile &Input : Done.Result.Inputs)
      if (isWithin(Input.Path, Run.Root) && isMarkedWritable(Input.Path))
        return true;
  return false;
}

class PatchMaker {
public:
  PatchMaker(Engine &Project, const RunResult &Run, const Overlay &Unsaved)
      : Project(Project), Run(Run), Unsaved(Unsaved) {}

  Expected<Patch> make(bool Verify) {
    std::map<StringRef, std::vector<Attempt>> ByFile;
    llvm::StringSet<> Paths;
    for (const Finding &Found : Run.Findings)
      if (!Found.Fixes.Candidates.empty()) {
        ByFile[Found.Where.File].push_back({&Found});
        Paths.insert(Found.Where.File);
      }
    IncludingUnits Units(Project, Run, Paths, Unsaved, Verify);
    for (auto &[Path, Attempts] : ByFile)
      if (Error Problem = open(Path, std::move(Attempts), Units.of(Path)))
        return Problem;
    if (Error Problem = nameRuntimeHeader())
      return Problem;

    if (Verify) {
      Overlay Base = Unsaved;
      if (!NewCopy.empty())
        Base[NewCopy] = runtimeHeader();
      std::vector<FileFixes *> All;
      llvm::append_range(All, llvm::make_pointer_range(AllFiles));
      verifyFixes(All, Project.scheduler(), Base);
    }
    collect();
    return std::move(Made);
  }

private:
  /// The text that the fixes were made for; an error says why to leave it.
  Expected<std::string>
  textOf(StringRef Path, llvm::ArrayRef<const IncludingUnit *> Units) const {
    if (!isWithin(Path, Run.Root))
      return llvm::createStringError("it is outside the project; see --root");
    if (!isMarkedWritable(Path) && HasWritableSources)
      return llvm::createStringError("it is read-only");
    auto InEditor = Unsaved.find(Path);
    Expected<std::string> Text =
        InEditor == Unsaved.end() ? readForRewriting(Path) : InEditor->second;
    if (!Text)
      return Text;
    uint64_t Hash = llvm::xxh3_64bits(*Text);
    for (const IncludingUnit *Unit : Units)
      for (const InputFile &Input : Unit->Before->Inputs)
        if (Input.Path == Path && Input.Hash != Hash)
          return changedSinceParsed();
    return Text;
  }

  Error open(StringRef Path, std::vector<Attempt> Attempts,
             std::vector<const IncludingUnit *> Units) {
    Expected<std::string> Text = textOf(Path, Units);
    if (!Text) {
      std::string Why = llvm::toString(Text.takeError());
      for (const Attempt &Next : Attempts)
        Made.Dropped.push_back({Next.Of, Why, /*IsForFile=*/true});
      return Error::success();
    }
    Expected<const EffectiveConfig &> Local =
        Project.configuration().ofFile(Path);
    if (!Local)
      return Local.takeError();

    FileFixes &File =
        AllFiles.emplace_back(Path.str(), std::move(*Text), std::move(Units));
    File.Attempts = std::move(Attempts);
    File.RuntimeInclude = Local->Values.RuntimeInclude;
    File.UsesCopy = File.RuntimeInclude.empty();
    for (const Attempt &Next : File.Attempts)
      for (const Fix &Candidate : Next.Of->Fixes.Candidates)
        if (StringRef Header = Candidate.NeedsHeader;
            !Header.empty() && !File.Spellings.contains(Header))
          File.Spellings[Header] = isIncludeSpelling(Header)
                                       ? Header.str()
                                       : spellingOf(realPath(Header), File);
    if (Error Problem = styleFor(Path, Run.Root).moveInto(File.Style)) {
      std::string Remark =
          "fixes were not formatted: " + llvm::toString(std::move(Problem));
      if (!llvm::is_contained(Made.Remarks, Remark))
        Made.Remarks.push_back(Remark);
    }
    return Error::success();
  }

  Error nameRuntimeHeader() {
    std::vector<const FileFixes *> Needing;
    for (const FileFixes &File : AllFiles)
      if (File.UsesCopy && llvm::any_of(File.Attempts, [](const Attempt &Next) {
            return Next.current()->NeedsRuntimeHeader;
          }))
        Needing.push_back(&File);
    if (llvm::none_of(AllFiles, std::mem_fn(&FileFixes::UsesCopy)))
      return Error::success();
    Expected<std::string> Copy = placeOfCopy(Project, Run, Needing);
    if (!Copy)
      return Copy.takeError();
    if (!llvm::sys::fs::exists(*Copy) && !Unsaved.contains(*Copy))
      NewCopy = *Copy;
    for (FileFixes &File : AllFiles)
      if (File.UsesCopy)
        File.RuntimeInclude = spellingOf(*Copy, File);
    return Error::success();
  }

  void collect() {
    for (const FileFixes &File : AllFiles) {
      FileChange Change = File.compose();
      for (const Finding *Found : Change.Conflicts)
        Made.Dropped.push_back(
            {Found, "it overlaps another fix; run --fix again"});
      if (Change.Fixes > 0)
        Made.Files.push_back(std::move(Change));
      for (const Attempt &Next : File.Attempts)
        if (!Next.current())
          Made.Dropped.push_back({Next.Of, Next.Why});
    }
    if (NewCopy.empty() ||
        llvm::none_of(Made.Files, std::mem_fn(&FileChange::NeedsCopy)))
      return;
    std::string Text = runtimeHeader().str();
    Made.Files.insert(Made.Files.begin(), {.Path = NewCopy,
                                           .After = Text,
                                           .Edits = {{0, 0, Text}},
                                           .IsNew = true});
  }

  Engine &Project;
  const RunResult &Run;
  const Overlay &Unsaved;
  const bool HasWritableSources = hasWritableSources(Run);
  std::deque<FileFixes> AllFiles;
  /// Empty if the project has the header already.
  std::string NewCopy;
  Patch Made;
};

} // namespace

Expected<Patch> planFixes(Engine &Project, const RunResult &Run,
                          const Overlay &Unsaved, bool Verify) {
  return PatchMaker(Project, Run, Unsaved).make(Verify);
}

} // namespace cutidy
