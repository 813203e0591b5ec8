#include "tool/rewrite/VerifyFixes.h"
#include "checks/platform/Frameworks.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"
#include <map>
#include <memory>
#include <set>
#include <tuple>

using llvm::ArrayRef;

namespace cutidy {
namespace {

/// The fixed text of a file, with a mapping back to the original text.
class FixedText {
public:
  explicit FixedText(FileChange Composed)
      : Change(std::move(Composed)), After(Change.After) {
    int64_t Shift = 0;
    for (const Edit &Applied : Change.Edits) {
      Starts.push_back(Applied.Offset + Shift);
      Shift += int64_t(Applied.Text.size()) - Applied.Length;
    }
  }

  const std::string &text() const { return Change.After; }
  ArrayRef<Edit> edits() const { return Change.Edits; }

  /// Maps \p Where to the original text. Within an edit, the result is the
  /// range that the edit replaced. Elsewhere it is an empty range.
  Span originOf(const Location &Where) const {
    unsigned Offset = After.startOf(Where.Line) + Where.Column - 1;
    size_t Count = llvm::upper_bound(Starts, Offset) - Starts.begin();
    if (Count == 0)
      return {Offset, Offset};
    const Edit &Last = Change.Edits[Count - 1];
    unsigned OffsetInEdit = Offset - Starts[Count - 1];
    if (OffsetInEdit < Last.Text.size())
      return {Last.Offset, Last.Offset + Last.Length};
    Offset = Last.Offset + Last.Length + OffsetInEdit - Last.Text.size();
    return {Offset, Offset};
  }

private:
  FileChange Change;
  LineTable After;
  /// The offset of each edit in the fixed text.
  std::vector<unsigned> Starts;
};

class Verifier {
public:
  Verifier(ArrayRef<FileFixes *> AllFiles, UnitScheduler &Scheduler,
           const Overlay &Base, const llvm::StringSet<> &Missing)
      : Scheduler(Scheduler), Missing(Missing), Base(Base), Texts(Base) {
    for (FileFixes *File : AllFiles) {
      ByPath[File->Path] = File;
      for (const IncludingUnit *Unit : File->IncludedBy)
        FilesOf[Unit].push_back(File);
    }
    Unverified.insert_range(AllFiles);
  }

  void run() {
    while (!Unverified.empty()) {
      llvm::SetVector<const IncludingUnit *> Units;
      for (FileFixes *File : Unverified.takeVector()) {
        updateText(*File);
        Units.insert_range(File->IncludedBy);
      }
      Units.remove_if([&](const IncludingUnit *Unit) {
        return llvm::all_of(FilesOf[Unit], [&](const FileFixes *File) {
          return changesOnlyUnusedMacros(*File, *Unit);
        });
      });
      std::vector<Job> Jobs;
      for (const IncludingUnit *Unit : Units)
        Jobs.push_back(jobFor(*Unit));
      std::vector<JobResult> Results = Scheduler.run(Jobs, Texts);
      for (auto [Unit, Reparsed] : llvm::zip(Units, Results))
        blameNewErrors(*Unit, Reparsed);
      for (auto &[Suspect, Why] : Blamed.takeVector()) {
        Suspect->Candidates.pop_front();
        if (Suspect->Why.empty())
          Suspect->Why = Why;
        Unverified.insert(ByPath[Suspect->ForFinding->fixedFile()]);
      }
    }
  }

private:
  /// Whether the parser of \p Unit would get the same tokens from \p File with
  /// its fixes as without them.
  bool changesOnlyUnusedMacros(const FileFixes &File,
                               const IncludingUnit &Unit) const {
    ArrayRef<unsigned> Unused = Unit.Before->inputAt(File.Path)->UnusedMacros;
    return llvm::all_of(FixedTexts.at(File.Path)->edits(), [&](const Edit &E) {
      ArrayRef<Directive> Before = File.Source.directives().in({0, E.Offset});
      return !Before.empty() && E.Offset + E.Length <= Before.back().End &&
             llvm::any_of(Unused, [&](unsigned Name) {
               return Before.back().Begin <= Name && Name < Before.back().End;
             });
    });
  }

  Job jobFor(const IncludingUnit &Unit) {
    TranslationUnit Input = *Unit.UnitJob.Input;
    CompileCommand &Command = Input.Command;
    Command.HeedsWarnings = !Command.Warnings.empty();
    if (Input.Origin == CommandOrigin::Guessed)
      for (const FileFixes *File : FilesOf[&Unit])
        for (const Flag &Folder : File->BorrowedFolders)
          if (!llvm::is_contained(Command.Flags, Folder))
            Command.Flags.push_back(Folder);
    if (Command == Unit.UnitJob.Input->Command)
      return Unit.UnitJob;
    return {&Altered.try_emplace(&Unit, std::move(Input)).first->second,
            Unit.UnitJob.Options};
  }

  /// Returns the errors of \p Unit without the fixes. Clang may warn where the
  /// project's compiler does not, which takes another parse to learn.
  const UnitCoverage &errorsBefore(const IncludingUnit &Unit,
                                   const UnitCoverage &After) {
    if (!Altered.contains(&Unit) ||
        After.Errors <= Unit.Before->Coverage.Errors)
      return Unit.Before->Coverage;
    auto [Entry, IsNew] = AlteredBefore.try_emplace(&Unit);
    if (IsNew)
      Entry->second = Scheduler.run(jobFor(Unit), Base).front().Result.Coverage;
    return Entry->second;
  }

  /// Recomputes the text of \p File with the fixes of its first \p Count
  /// attempts.
  void updateText(const FileFixes &File, size_t Count = SIZE_MAX) {
    auto &Fixed = FixedTexts[File.Path];
    Fixed = std::make_unique<FixedText>(File.compose(Count));
    Texts[File.Path] = Fixed->text();
  }

  /// Whether the header of the check of \p Chosen is not installed here. For a
  /// framework that is new to \p Unit, only other units can show that.
  bool mayBeAbsent(const Fix &Chosen, const IncludingUnit &Unit) const {
    if (!Chosen.Usage.NeedsNeighbour)
      return Chosen.IsVouchedFor &&
             !Unit.Before->Coverage.MissingHeaders.empty();
    return llvm::any_of(
        Missing.keys(),
        [Known = frameworkOfCheck(Chosen.CheckName)](llvm::StringRef Header) {
          return Known->hasHeader(Header);
        });
  }

  /// Whether \p Error only says that a check which is vouched for, or its
  /// header, is not installed here.
  bool isAboutAbsentCheck(const CompilerError &Error,
                          const IncludingUnit &Unit) {
    llvm::StringRef Quoted = Error.quotedName();
    // The error of a fix in a macro is where the macro is used.
    return !Quoted.empty() &&
           llvm::any_of(FilesOf[&Unit], [&](const FileFixes *File) {
             return llvm::any_of(
                 File->Attempts, [&](const FixAttempt &Attempt) {
                   const Fix *Chosen = Attempt.current();
                   bool IsAbout =
                       Chosen && mayBeAbsent(*Chosen, Unit) &&
                       (Quoted == Chosen->CheckName ||
                        Quoted ==
                            llvm::StringRef(Chosen->NeedsHeader).trim("<>\""));
                   if (IsAbout && Quoted == Chosen->CheckName)
                     AbsentChecks[&Unit].insert(Quoted);
                   return IsAbout;
                 });
           });
  }

  /// Returns the errors that \p Unit did not have without the fixes. Errors are
  /// compared by their message and their line in the original text.
  std::vector<CompilerError> newErrors(const IncludingUnit &Unit,
                                       const JobResult &Reparsed) {
    if (!Reparsed.Failure.empty())
      return {{{}, Reparsed.Failure}};
    auto KeyOf = [&](const CompilerError &Error, bool IsAfter) {
      const Location &Where = Error.Where;
      unsigned Line = Where.Line;
      if (const FileFixes *File = ByPath.lookup(Where.File))
        Line = IsAfter
                   ? File->Source.lineStart(
                         FixedTexts.at(Where.File)->originOf(Where).End)
                   : File->Source.lineStart(File->Source.Lines.startOf(Line));
      return std::tuple(Where.File, Line, Error.Message);
    };
    const UnitCoverage &After = Reparsed.Result.Coverage;
    const UnitCoverage &Before = errorsBefore(Unit, After);
    std::multiset<std::tuple<std::string, unsigned, std::string>> Old;
    // One more use of a check repeats the errors of the missing names in it.
    llvm::StringSet<> OldMessages;
    for (const CompilerError &Error : Before.FirstErrors) {
      Old.insert(KeyOf(Error, false));
      OldMessages.insert(Error.Message);
    }
    std::vector<CompilerError> New;
    unsigned Excused = 0;
    for (const CompilerError &Error : After.FirstErrors) {
      if (Old.extract(KeyOf(Error, true)))
        continue;
      if ((!Before.MissingHeaders.empty() &&
           OldMessages.contains(Error.Message)) ||
          isAboutAbsentCheck(Error, Unit))
        ++Excused;
      else
        New.push_back(Error);
    }
    if (New.empty() && After.Errors - Excused > Before.Errors)
      New.push_back({{}, "more errors than before"});
    return New;
  }

  /// Blames \p Suspect, and the attempts that share its edits.
  void blame(FixAttempt &Suspect, const CompilerError &Error,
             const IncludingUnit &Unit) {
    // An undeclared name causes further errors, as when a template then fails.
    if (Blamed.contains(&Suspect) ||
        AbsentChecks[&Unit].contains(Suspect.current()->CheckName))
      return;
    for (FixAttempt &Attempt :
         ByPath[Suspect.ForFinding->fixedFile()]->Attempts)
      if (Attempt.current() &&
          Attempt.current()->Edits == Suspect.current()->Edits)
        Blamed.try_emplace(&Attempt,
                           Suspect.current()->CheckName +
                               " does not compile here: " + Error.Message);
  }

  /// Blames the fix whose edits surround \p Error. Returns false if there is
  /// none.
  bool blameByLocation(const CompilerError &Error, const IncludingUnit &Unit) {
    FileFixes *File = ByPath.lookup(Error.Where.File);
    if (!File)
      return false;
    Span Origin = FixedTexts[File->Path]->originOf(Error.Where);
    // Search backwards to find the innermost fix, since a call can contain a
    // lambda with fixes of its own.
    for (FixAttempt &Attempt : llvm::reverse(File->Attempts))
      if (const Fix *Chosen = Attempt.current();
          Chosen && Chosen->Edits.front().Offset <= Origin.End &&
          Origin.Begin <=
              Chosen->Edits.back().Offset + Chosen->Edits.back().Length) {
        blame(Attempt, Error, Unit);
        return true;
      }
    return false;
  }

  /// Finds by bisection the first attempt that gives \p Unit a new error.
  /// Returns null if no attempt has a fix left that could be blamed.
  FixAttempt *firstToBreak(const IncludingUnit &Unit) {
    ArrayRef<FileFixes *> Files = FilesOf[&Unit];
    std::vector<FixAttempt *> Active;
    for (FileFixes *File : Files)
      for (FixAttempt &Attempt : File->Attempts)
        if (Attempt.current())
          Active.push_back(&Attempt);
    if (llvm::all_of(Active, [&](const FixAttempt *Attempt) {
          return AbsentChecks[&Unit].contains(Attempt->current()->CheckName);
        }))
      return nullptr;
    auto CompilesUpTo = [&](const FixAttempt *Last) {
      bool IsPast = false;
      for (FileFixes *File : Files) {
        bool HasLast = File->Path == Last->ForFinding->fixedFile();
        updateText(*File, HasLast  ? Last - File->Attempts.data() + 1
                          : IsPast ? 0
                                   : SIZE_MAX);
        IsPast |= HasLast;
      }
      return newErrors(Unit, Scheduler.run(jobFor(Unit), Texts).front())
          .empty();
    };
    FixAttempt *First =
        *std::partition_point(Active.begin(), Active.end() - 1, CompilesUpTo);
    for (FileFixes *File : Files)
      updateText(*File);
    return First;
  }

  /// Blames a fix for the new errors of \p Unit, if it has any.
  void blameNewErrors(const IncludingUnit &Unit, const JobResult &Reparsed) {
    std::vector<CompilerError> Errors = newErrors(Unit, Reparsed);
    bool IsLocated = false;
    for (const CompilerError &Error : Errors)
      IsLocated |= blameByLocation(Error, Unit);
    if (Errors.empty() || IsLocated)
      return;

    // No error lies within a fix. An error in a template or at an #include is
    // reported once for all fixes that cause it, so similar fixes are blamed
    // too: those with the same check and callee, and after MaxBisections all in
    // the file with that check.
    FixAttempt *Culprit = firstToBreak(Unit);
    if (!Culprit)
      return;
    FileFixes &File = *ByPath[Culprit->ForFinding->fixedFile()];
    const std::string &CheckName = Culprit->current()->CheckName;
    bool BlameAllCallees = ++Bisections[{&File, CheckName}] > MaxBisections;
    for (FixAttempt &Attempt : File.Attempts)
      if (Attempt.current() && Attempt.current()->CheckName == CheckName &&
          (BlameAllCallees ||
           Attempt.ForFinding->Callee == Culprit->ForFinding->Callee))
        blame(Attempt, Errors.front(), Unit);
  }

  static constexpr unsigned MaxBisections = 2;

  UnitScheduler &Scheduler;
  const llvm::StringSet<> &Missing;
  const Overlay &Base;
  Overlay Texts;
  /// The checks that are vouched for, and that each unit's parse has shown to
  /// be missing.
  std::map<const IncludingUnit *, llvm::StringSet<>> AbsentChecks;
  /// The units whose commands heed warnings or borrow folders, and their errors
  /// before.
  std::map<const IncludingUnit *, TranslationUnit> Altered;
  std::map<const IncludingUnit *, UnitCoverage> AlteredBefore;
  llvm::StringMap<FileFixes *> ByPath;
  llvm::StringMap<std::unique_ptr<FixedText>> FixedTexts;
  std::map<const IncludingUnit *, std::vector<FileFixes *>> FilesOf;
  std::map<std::pair<const FileFixes *, std::string>, unsigned> Bisections;
  /// The files whose current fixes have not been verified yet.
  llvm::SetVector<FileFixes *> Unverified;
  /// The attempts that failed in this round, and why.
  llvm::MapVector<FixAttempt *, std::string> Blamed;
};

} // namespace

void verifyFixes(ArrayRef<FileFixes *> AllFiles, UnitScheduler &Scheduler,
                 const Overlay &Base, const llvm::StringSet<> &Missing) {
  Verifier(AllFiles, Scheduler, Base, Missing).run();
}

} // namespace cutidy
