#include "tool/rewrite/VerifyFixes.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include <map>
#include <set>

using llvm::ArrayRef;

namespace cutidy {
namespace {

/// The fixed text of a file, and the way back to the old one.
class Revision {
public:
  explicit Revision(FileChange Made)
      : Change(std::move(Made)), After(Change.After) {
    int64_t Shift = 0;
    for (const Edit &Next : Change.Edits) {
      Starts.push_back(Next.Offset + Shift);
      Shift += int64_t(Next.Text.size()) - Next.Length;
    }
  }

  const std::string &text() const { return Change.After; }

  /// The old bytes that became those at \p Where.
  Span originOf(const Location &Where) const {
    unsigned Offset = After.startOf(Where.Line) + Where.Column - 1;
    size_t Count = llvm::upper_bound(Starts, Offset) - Starts.begin();
    if (Count == 0)
      return {Offset, Offset};
    const Edit &Last = Change.Edits[Count - 1];
    unsigned Into = Offset - Starts[Count - 1];
    if (Into < Last.Text.size())
      return {Last.Offset, Last.Offset + Last.Length};
    Offset = Last.Offset + Last.Length + Into - Last.Text.size();
    return {Offset, Offset};
  }

private:
  FileChange Change;
  LineTable After;
  std::vector<unsigned> Starts;
};

class Verifier {
public:
  Verifier(ArrayRef<FileFixes *> AllFiles, UnitScheduler &Workers,
           const Overlay &Base)
      : Workers(Workers), Texts(Base) {
    for (FileFixes *File : AllFiles) {
      ByPath[File->Path] = File;
      for (const IncludingUnit *Unit : File->IncludedBy)
        FilesOf[Unit].push_back(File);
    }
    Stale.insert_range(AllFiles);
  }

  void run() {
    while (!Stale.empty()) {
      llvm::SetVector<const IncludingUnit *> Units;
      for (FileFixes *File : Stale.takeVector()) {
        revise(*File);
        Units.insert_range(File->IncludedBy);
      }
      std::vector<Job> Jobs;
      for (const IncludingUnit *Unit : Units)
        Jobs.push_back(Unit->Work);
      std::vector<JobResult> Results = Workers.run(Jobs, Texts);
      for (auto [Unit, Done] : llvm::zip(Units, Results))
        judge(*Unit, Done);
      for (auto &[Suspect, Why] : Blamed.takeVector()) {
        ++Suspect->Choice;
        if (Suspect->Why.empty())
          Suspect->Why = Why;
        Stale.insert(ByPath[Suspect->Of->Where.File]);
      }
    }
  }

private:
  void revise(const FileFixes &File, size_t Count = SIZE_MAX) {
    auto &Revised = Revisions[File.Path];
    Revised = std::make_unique<Revision>(File.compose(Count));
    Texts[File.Path] = Revised->text();
  }

  /// Errors are the same if their text and the line they had before are.
  std::vector<CompilerError> newErrors(const IncludingUnit &Unit,
                                       const JobResult &Done) const {
    if (!Done.Failure.empty())
      return {{{}, Done.Failure}};
    auto KeyOf = [&](const CompilerError &Error, bool IsAfter) {
      const Location &Where = Error.Where;
      unsigned Line = Where.Line;
      if (const FileFixes *File = ByPath.lookup(Where.File))
        Line = IsAfter
                   ? File->Source.lineStart(
                         Revisions.at(Where.File)->originOf(Where).End)
                   : File->Source.lineStart(File->Source.Lines.startOf(Line));
      return std::tuple(Where.File, Line, Error.Message);
    };
    const UnitCoverage &Before = Unit.Before->Coverage,
                       &After = Done.Result.Coverage;
    std::multiset<std::tuple<std::string, unsigned, std::string>> Old;
    for (const CompilerError &Error : Before.FirstErrors)
      Old.insert(KeyOf(Error, false));
    std::vector<CompilerError> New;
    for (const CompilerError &Error : After.FirstErrors)
      if (!Old.extract(KeyOf(Error, true)))
        New.push_back(Error);
    if (New.empty() && After.Errors > Before.Errors)
      New.push_back({{}, "more errors than before"});
    return New;
  }

  void blame(Attempt &Suspect, const CompilerError &Error) {
    Blamed.try_emplace(&Suspect,
                       Suspect.current()->CheckName +
                           " does not compile here: " + Error.Message);
  }

  /// Returns whether \p Error is within the edits of some fix.
  bool blameByPlace(const CompilerError &Error) {
    FileFixes *File = ByPath.lookup(Error.Where.File);
    if (!File)
      return false;
    Span Origin = Revisions[File->Path]->originOf(Error.Where);
    // The innermost: a call can hold a lambda with fixes of its own.
    for (Attempt &Next : llvm::reverse(File->Attempts))
      if (const Fix *Chosen = Next.current();
          Chosen && Chosen->Edits.front().Offset <= Origin.End &&
          Origin.Begin <=
              Chosen->Edits.back().Offset + Chosen->Edits.back().Length) {
        blame(Next, Error);
        return true;
      }
    return false;
  }

  /// The first attempt with which \p Unit has a new error, by bisection.
  Attempt *firstToBreak(const IncludingUnit &Unit) {
    ArrayRef<FileFixes *> Files = FilesOf[&Unit];
    std::vector<Attempt *> Open;
    for (FileFixes *File : Files)
      for (Attempt &Next : File->Attempts)
        if (Next.current())
          Open.push_back(&Next);
    if (Open.empty())
      return nullptr;
    auto IsSoundUpTo = [&](const Attempt *Last) {
      bool IsPast = false;
      for (FileFixes *File : Files) {
        bool HasLast = File->Path == Last->Of->Where.File;
        revise(*File, HasLast  ? Last - File->Attempts.data() + 1
                      : IsPast ? 0
                               : SIZE_MAX);
        IsPast |= HasLast;
      }
      return newErrors(Unit, Workers.run(Unit.Work, Texts).front()).empty();
    };
    Attempt *First =
        *std::partition_point(Open.begin(), Open.end() - 1, IsSoundUpTo);
    for (FileFixes *File : Files)
      revise(*File);
    return First;
  }

  void judge(const IncludingUnit &Unit, const JobResult &Done) {
    std::vector<CompilerError> Errors = newErrors(Unit, Done);
    bool IsPlaced = false;
    for (const CompilerError &Error : Errors)
      IsPlaced |= blameByPlace(Error);
    if (Errors.empty() || IsPlaced)
      return;

    // As an error in a template or at an include is given once for all its
    // causes, a check that keeps failing is given up in the whole file.
    Attempt *Culprit = firstToBreak(Unit);
    if (!Culprit)
      return;
    FileFixes &File = *ByPath[Culprit->Of->Where.File];
    const std::string &CheckName = Culprit->current()->CheckName;
    bool IsHopeless = ++Bisections[{&File, CheckName}] > MaxBisections;
    for (Attempt &Next : File.Attempts)
      if (Next.current() && Next.current()->CheckName == CheckName &&
          (IsHopeless || Next.Of->Callee == Culprit->Of->Callee))
        blame(Next, Errors.front());
  }

  static constexpr unsigned MaxBisections = 2;

  UnitScheduler &Workers;
  Overlay Texts;
  llvm::StringMap<FileFixes *> ByPath;
  llvm::StringMap<std::unique_ptr<Revision>> Revisions;
  std::map<const IncludingUnit *, std::vector<FileFixes *>> FilesOf;
  std::map<std::pair<const FileFixes *, std::string>, unsigned> Bisections;
  llvm::SetVector<FileFixes *> Stale;
  llvm::MapVector<Attempt *, std::string> Blamed;
};

} // namespace

void verifyFixes(ArrayRef<FileFixes *> AllFiles, UnitScheduler &Workers,
                 const Overlay &Base) {
  Verifier(AllFiles, Workers, Base).run();
}

} // namespace cutidy
