#include "tool/rewrite/Patch.h"
#include "checks/fixes/Convention.h"
#include "checks/fixes/IncludeInsertion.h"
#include "tool/frontend/BuiltinHeaders.h"
#include "tool/rewrite/BriefHeader.h"
#include "tool/rewrite/Formatting.h"
#include "tool/rewrite/HeaderCopy.h"
#include "tool/rewrite/HeaderWorth.h"
#include "tool/rewrite/SourceLists.h"
#include "tool/rewrite/VerifyFixes.h"
#include "tool/rewrite/WriteFiles.h"
#include "tool/support/Display.h"
#include "tool/support/Files.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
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
      if (Error Problem = addFile(Path, std::move(Attempts), Units.of(Path)))
        return Problem;
    dropThoseThatLackAMend();
    if (Error Problem = locateRuntimeHeader())
      return Problem;

    do
      verify(llvm::to_vector(llvm::make_pointer_range(AllFiles)));
    while (dropThoseThatLackAMend());
    shortenCopy();
    composeChanges();
    return std::move(Result);
  }

private:
  void verify(llvm::ArrayRef<FileFixes *> Files) {
    Overlay Base = Unsaved;
    if (Copy)
      Base[Copy->Path] = Copy->After;
    llvm::StringSet<> Missing;
    for (const AnalysedUnit &Unit : Run.Units)
      Missing.insert_range(Unit.Result.Coverage.MissingHeaders);
    verifyFixes(Files, Eng.scheduler(), Base, Missing);
  }

  static bool usesCopy(const FixAttempt &Attempt, const FileFixes &File) {
    return File.UsesCopy && Attempt.current() &&
           !Attempt.current()->RuntimeNames.empty();
  }

  /// Returns the current fixes that use the project's copy of the header.
  std::vector<const Fix *> usersOfCopy() const {
    std::vector<const Fix *> Users;
    for (const FileFixes &File : AllFiles)
      for (const FixAttempt &Attempt : File.Attempts)
        if (usesCopy(Attempt, File))
          Users.push_back(Attempt.current());
    return Users;
  }

  /// Returns the brief header for the current fixes, if the project is one that
  /// gets such a header and it has all that they need.
  std::optional<std::string> briefHeader() const {
    std::optional<std::set<std::string>> Names =
        Copy->IsNew ? std::set<std::string>()
                    : namesOfBriefHeader(Copy->Before);
    if (!Names || (Copy->IsNew &&
                   (!Eng.rootConfig().RuntimeHeader.empty() || !Habit.uses())))
      return std::nullopt;
    // It spells the platform's names, which a build for another one may lack.
    for (const FileFixes &File : AllFiles)
      if (llvm::any_of(File.IncludedBy,
                       std::mem_fn(&IncludingUnit::HasUnseenPort)))
        return std::nullopt;
    for (const Fix *User : usersOfCopy())
      Names->insert(User->RuntimeNames.begin(), User->RuntimeNames.end());
    return briefHeaderWith(*Names);
  }

  /// Takes the brief header for the full one, if all the fixes compile with it.
  void shortenCopy() {
    std::vector<const Fix *> Users = usersOfCopy();
    std::optional<std::string> Brief =
        Copy && !Users.empty() ? briefHeader() : std::nullopt;
    if (!Brief)
      return;
    std::vector<FileFixes *> Files;
    std::vector<std::vector<FixAttempt>> Verified;
    for (FileFixes &File : AllFiles)
      if (llvm::any_of(File.Attempts, [&](const FixAttempt &Attempt) {
            return usesCopy(Attempt, File);
          })) {
        Files.push_back(&File);
        Verified.push_back(File.Attempts);
      }
    Copy->After = *Brief;
    verify(Files);
    MustReplaceCopy = usersOfCopy() != Users;
    if (MustReplaceCopy)
      Copy->After = runtimeHeader();
    for (auto [File, Attempts] : llvm::zip(Files, Verified))
      File->Attempts = std::move(Attempts);
  }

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

  /// Drops the candidates that bring one of the platform's own names into
  /// \p File, since its build for another platform may lack that name.
  static void keepToPortableNames(FileFixes &File, const Platform &Gpu) {
    for (StringRef Name : {Gpu.GetLastError, Gpu.PeekLastError}) {
      auto Spells = [&](const Fix *Candidate) {
        return llvm::any_of(Candidate->Edits, [&](const Edit &Change) {
          return StringRef(Change.Text).contains(Name);
        });
      };
      for (FixAttempt &Attempt : File.Attempts)
        if (!StringRef(File.Source.Text).contains(Name) &&
            std::erase_if(Attempt.Candidates, Spells) && !Attempt.current())
          Attempt.Why = "another vendor's build may lack " + Name.str();
    }
  }

  /// Gives \p File the include folders of a unit that reads \p Header.
  void borrowFolders(FileFixes &File, StringRef Header) const {
    for (const AnalysedUnit &Unit : Run.Units)
      if (Unit.IsRequested &&
          llvm::is_contained(llvm::map_range(Unit.Result.Inputs,
                                             std::mem_fn(&InputFile::Path)),
                             Header)) {
        llvm::copy_if(Unit.Input->Command.Flags,
                      std::back_inserter(File.BorrowedFolders),
                      std::mem_fn(&Flag::isIncludeFolder));
        return;
      }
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
    for (FixAttempt &Attempt : File.Attempts)
      if (isMacroUsedElsewhere(*Attempt.ForFinding, File))
        Attempt = {Attempt.ForFinding,
                   {},
                   "other files use the macro; fix them in the same run"};
    for (const IncludingUnit *Unit : File.IncludedBy)
      if (Unit->HasUnseenPort)
        keepToPortableNames(File, platform(Unit->UnitJob.Input->Command.Gpu));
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
    std::set<std::optional<Location>> Mended;
    for (const FileFixes &File : AllFiles)
      for (const FixAttempt &Attempt : File.Attempts)
        if (const Fix *Chosen = Attempt.current(); Chosen && Chosen->Mends)
          Mended.insert(Chosen->Mends);
        else if (Chosen && !Chosen->MacroFile.empty())
          Mended.insert(Attempt.ForFinding->Cause);
    bool HasDropped = false;
    for (FileFixes &File : AllFiles)
      for (FixAttempt &Attempt : File.Attempts)
        if (std::erase_if(Attempt.Candidates, [&](const Fix *Candidate) {
              return llvm::any_of(Candidate->NeedsMends,
                                  [&](const Location &Fault) {
                                    return !Mended.contains(Fault);
                                  });
            })) {
          Attempt.Why = "its check needs a fault mended that this run leaves";
          HasDropped = true;
        }
    return HasDropped;
  }

  /// Decides where the copy of the runtime header is, and how each file
  /// includes it.
  Error locateRuntimeHeader() {
    std::vector<const FileFixes *> Needing;
    for (const FileFixes &File : AllFiles)
      if (File.UsesCopy &&
          llvm::any_of(File.Attempts, [](const FixAttempt &Attempt) {
            return Attempt.current() && Attempt.current()->NeedsRuntimeHeader;
          }))
        Needing.push_back(&File);
    if (llvm::none_of(AllFiles, std::mem_fn(&FileFixes::UsesCopy)))
      return Error::success();
    Expected<std::string> Path = runtimeHeaderPath(Eng, Run, Needing);
    if (!Path)
      return Path.takeError();
    for (FileFixes &File : AllFiles)
      if (File.UsesCopy)
        File.RuntimeInclude = includeSpellingOf(*Path, File);
    if (Unsaved.contains(*Path))
      return Error::success();

    auto Existing = llvm::MemoryBuffer::getFile(*Path);
    std::string Text = Existing ? (*Existing)->getBuffer().str() : "";
    if (Existing && !isEarlierRuntimeHeader(Text) && !namesOfBriefHeader(Text))
      keepToRuntimeHeader(Text, *Path);
    else
      Copy = {.Path = *Path,
              .Before = Text,
              .After = runtimeHeader().str(),
              .IsRuntimeHeader = true,
              .IsNew = !Existing};
    if (!Existing && Eng.rootConfig().RuntimeHeader.empty())
      keepPackagesWhole();
    return Error::success();
  }

  /// Drops the candidates that need a header which a package would lack.
  void keepPackagesWhole() {
    auto NeedsCopy = std::mem_fn(&Fix::NeedsRuntimeHeader);
    for (FileFixes &File : AllFiles) {
      std::string List = File.UsesCopy ? sourceListOf(File, Run.Root) : "";
      for (FixAttempt &Attempt : File.Attempts)
        if (!List.empty() && std::erase_if(Attempt.Candidates, NeedsCopy) &&
            !Attempt.current())
          Attempt.Why = "it needs the runtime header, which " +
                        displayPath(List) +
                        " would have to list; list it, and give its path with "
                        "--runtime-header";
    }
  }

  /// Drops the candidates that need more than the project's own copy has.
  void keepToRuntimeHeader(StringRef Text, StringRef Path) {
    for (FileFixes &File : AllFiles)
      for (FixAttempt &Attempt : File.Attempts)
        if (File.UsesCopy &&
            std::erase_if(Attempt.Candidates,
                          [&](const Fix *Candidate) {
                            return !Candidate->worksWithRuntimeHeader(Text);
                          }) &&
            !Attempt.current())
          Attempt.Why = displayPath(Path) + " lacks what the fix needs, and is "
                                            "no copy that cutidy has written";
  }

  void composeChanges() {
    bool NeedsNewCopy = MustReplaceCopy;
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
        else if (Copy && File.UsesCopy &&
                 (!Copy->IsNew || Attempt.current()->NeedsRuntimeHeader))
          NeedsNewCopy |=
              !Attempt.current()->worksWithRuntimeHeader(Copy->Before);
    }
    if (!NeedsNewCopy)
      return;
    Copy->Edits = {{0, unsigned(Copy->Before.size()), Copy->After}};
    Result.Files.push_back(std::move(*Copy));
  }

  Engine &Eng;
  const RunResult &Run;
  const Overlay &Unsaved;
  const bool HasWritableSources = hasWritableSources(Run);
  const Convention Habit = conventionOf(Run);
  std::deque<FileFixes> AllFiles;
  /// The runtime header, if the project has none or one that may be replaced.
  std::optional<FileChange> Copy;
  /// Whether a brief copy has the macros for the fixes, and yet won't do.
  bool MustReplaceCopy = false;
  Patch Result;
};

} // namespace

Expected<Patch> planFixes(Engine &Eng, const RunResult &Run,
                          const Overlay &Unsaved) {
  return PatchBuilder(Eng, Run, Unsaved).build();
}

} // namespace cutidy
