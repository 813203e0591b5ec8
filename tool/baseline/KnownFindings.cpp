#include "tool/baseline/KnownFindings.h"
#include "tool/baseline/ChangedSince.h"
#include "tool/support/Display.h"
#include "tool/support/Files.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"

namespace fs = llvm::sys::fs;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

namespace cutidy {
namespace {

/// The files of which a run can tell that a finding is gone: those that it
/// read, and those below its paths that it had no reason to read.
class Scope {
public:
  Scope(const RunResult &Run, const RunOptions &Asked) : Root(Run.Root) {
    for (const std::string &Path : Asked.Paths)
      Folders.push_back(realPath(Path));
    if (Folders.empty())
      Folders.push_back(Asked.Overrides.Database.empty() ? realPath(".")
                                                         : Root);
    for (const AnalysedUnit &Done : Run.Units)
      if (Done.IsRequested)
        for (const InputFile &Input : Done.Result.Inputs)
          if (!Input.IsSystem)
            Read.insert(printable(relativePath(Input.Path, Root)));
  }

  bool covers(const FindingIdentity &Id) const {
    std::string File = absolutePath(Id.File, Root);
    return Read.contains(Id.File) || !fs::exists(File) ||
           llvm::any_of(Folders, [&](StringRef Folder) {
             return isWithin(File, Folder);
           });
  }

private:
  std::string Root;
  std::vector<std::string> Folders;
  llvm::StringSet<> Read;
};

/// Of identical calls the first are taken to be the accepted ones. Those that
/// \p IsOld marks go before all others.
llvm::BitVector accept(Baseline &Unused, RunResult &Run,
                       const llvm::BitVector &IsOld) {
  llvm::BitVector IsAccepted(Run.Findings.size());
  std::map<FindingIdentity, Location> Twins;
  for (bool Turn : {true, false})
    for (auto [Index, Found] : llvm::enumerate(Run.Findings)) {
      if (IsOld[Index] != Turn)
        continue;
      auto Entry = Unused.find(identityOf(Found, Run.Root));
      if (Entry == Unused.end())
        continue;
      if (Entry->second == 0) {
        Found.Notes.push_back({Twins[Entry->first],
                               "the baseline accepts the same code here, "
                               "but not once more in this function"});
        continue;
      }
      --Entry->second;
      Twins[Entry->first] = Found.Where;
      IsAccepted.set(Index);
    }
  return IsAccepted;
}

Expected<unsigned> countStale(const Baseline &Unused, const RunResult &Run,
                              const Scope &Seen, ConfigTree &Config) {
  if (!Run.Failures.empty())
    return 0;
  unsigned Stale = 0;
  for (const auto &[Id, Count] : Unused) {
    if (Count == 0 || !Seen.covers(Id))
      continue;
    Expected<const EffectiveConfig &> Local =
        Config.ofFile(Run.Root + "/" + Id.File);
    if (!Local)
      return Local.takeError();
    if (llvm::is_contained(Local->Analysis.Checks, Id.Check))
      Stale += Count;
  }
  return Stale;
}

Error aboutRevision(Error Problem) {
  return llvm::createStringError("--changed-since: " +
                                 llvm::toString(std::move(Problem)));
}

} // namespace

Error KnownFindings::load(StringRef Since) {
  if (StringRef Path = Project.rootConfig().Baseline; !Path.empty())
    if (Error Problem = readBaseline(Path).moveInto(Accepted))
      return Problem;
  if (Since.empty())
    return Error::success();
  Revision = Since;
  if (Error Problem = Repository::open(Project.plan().Root).moveInto(Git))
    return aboutRevision(std::move(Problem));
  if (Error Problem = Git->mergeBase(Revision).moveInto(Commit))
    return aboutRevision(std::move(Problem));
  return Error::success();
}

Error KnownFindings::removeFrom(RunResult &Run) const {
  llvm::BitVector IsKnown(Run.Findings.size());
  if (Git) {
    if (Error Problem =
            findingsKnownAt(*Git, Commit, Project, Run).moveInto(IsKnown))
      return aboutRevision(std::move(Problem));
    Run.Remarks.push_back("left out " + counted(IsKnown.count(), "finding") +
                          " from before the changes since " + Revision);
  }
  if (Accepted) {
    Baseline Unused = *Accepted;
    llvm::BitVector IsAccepted = accept(Unused, Run, IsKnown);
    IsKnown |= IsAccepted;
    Run.Remarks.push_back("the baseline accepts " +
                          counted(IsAccepted.count(), "finding"));
    if (Error Problem =
            countStale(Unused, Run, Scope(Run, Asked), Project.configuration())
                .moveInto(Run.StaleEntries))
      return Problem;
    if (Run.StaleEntries)
      Run.Remarks.push_back(counted(Run.StaleEntries,
                                    "baseline entry no longer matches",
                                    "baseline entries no longer match") +
                            "; --write-baseline brings the file up to date");
  }

  std::vector<Finding> Fresh;
  for (auto [Index, Found] : llvm::enumerate(Run.Findings))
    if (!IsKnown[Index])
      Fresh.push_back(std::move(Found));
  Run.Findings = std::move(Fresh);
  Run.Known = IsKnown.count();
  return Error::success();
}

Expected<Baseline> updatedBaseline(StringRef Path, const RunResult &Run,
                                   const RunOptions &Asked) {
  Baseline Accepted;
  llvm::SmallString<256> Existing;
  uint64_t Size = 0;
  if (!fs::real_path(Path, Existing) && !Existing.starts_with("/dev/") &&
      fs::is_regular_file(Existing) && !fs::file_size(Existing, Size) && Size)
    if (Error Problem = readBaseline(Existing).moveInto(Accepted))
      return llvm::createStringError(llvm::toString(std::move(Problem)) +
                                     "; delete it if it is to be replaced");
  Scope Seen(Run, Asked);
  std::erase_if(Accepted,
                [&](const auto &Entry) { return Seen.covers(Entry.first); });
  for (const Finding &Found : Run.Findings)
    ++Accepted[identityOf(Found, Run.Root)];
  return Accepted;
}

} // namespace cutidy
