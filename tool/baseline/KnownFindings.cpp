#include "tool/baseline/KnownFindings.h"
#include "checks/Registry.h"
#include "tool/baseline/ChangedSince.h"
#include "tool/support/Display.h"
#include "tool/support/Files.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include <map>

namespace fs = llvm::sys::fs;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

namespace cutidy {
namespace {

/// The files for which a run can tell that a finding is gone: those that it
/// read, those under its paths, and those that no longer exist.
class CoveredFiles {
public:
  CoveredFiles(const RunResult &Run, const RunOptions &Options)
      : Root(Run.Root) {
    for (const std::string &Path : Options.Paths)
      Folders.push_back(realPath(Path));
    if (Folders.empty())
      Folders.push_back(Options.Overrides.Database.empty() ? realPath(".")
                                                           : Root);
    for (const AnalysedUnit &Unit : Run.Units)
      if (Unit.IsRequested)
        for (const InputFile &Input : Unit.Result.Inputs)
          if (!Input.IsSystem)
            FilesRead.insert(printable(relativePath(Input.Path, Root)));
  }

  bool covers(const FindingIdentity &Id) const {
    std::string File = absolutePath(Id.File, Root);
    return FilesRead.contains(Id.File) || !fs::exists(File) ||
           llvm::any_of(Folders, [&](StringRef Folder) {
             return isWithin(File, Folder);
           });
  }

private:
  std::string Root;
  std::vector<std::string> Folders;
  llvm::StringSet<> FilesRead;
};

/// Returns the entry for \p Id, one that is not used up if possible. Overloads
/// are told apart only if the function had some both then and now.
AcceptedFindings::iterator findEntry(FindingIdentity Id,
                                     AcceptedFindings &Unused) {
  std::string Overload = std::exchange(Id.Overload, "");
  auto Best = Unused.end();
  for (auto Entry = Unused.lower_bound(Id); Entry != Unused.end(); ++Entry) {
    Id.Overload = Entry->first.Overload;
    if (Entry->first != Id)
      break;
    if ((Overload.empty() || Id.Overload.empty() || Id.Overload == Overload) &&
        (Best == Unused.end() || Entry->second))
      Best = Entry;
  }
  return Best;
}

/// Returns the entry that accepts the site of \p Id under the check that it had
/// before. A site that could not be analysed gets another check once it can be,
/// and a launch can become undecided.
AcceptedFindings::iterator findRenamed(const FindingIdentity &Id,
                                       AcceptedFindings &Unused) {
  std::vector<FindingIdentity> Earlier;
  for (StringRef Check : counterpartsOf(Id.Check))
    Earlier.emplace_back(Id).Check = Check;
  // Of a site that the parse missed, only the name is known.
  for (StringRef Code : {StringRef(Id.Code).split("<<<").first.split('(').first,
                         StringRef(Id.Code)})
    Earlier.push_back({Id.File, "", NotAnalysedName.str(), Code.str()});
  for (const FindingIdentity &Candidate : Earlier)
    if (auto Entry = findEntry(Candidate, Unused);
        Entry != Unused.end() && Entry->second)
      return Entry;
  return Unused.end();
}

/// Returns which findings the baseline accepts, and subtracts them from
/// \p Unused. If there are more identical findings than it allows, those that
/// \p IsOld marks are accepted first, and then the rest in source order.
llvm::BitVector matchBaseline(AcceptedFindings &Unused, RunResult &Run,
                              const llvm::BitVector &IsOld) {
  llvm::BitVector IsAccepted(Run.Findings.size());
  std::map<FindingIdentity, Location> LastAccepted;
  for (bool WantOld : {true, false})
    for (auto [Index, Found] : llvm::enumerate(Run.Findings)) {
      if (IsOld[Index] != WantOld)
        continue;
      auto Entry = findEntry(identityOf(Found, Run.Root), Unused);
      if (Entry == Unused.end())
        continue;
      if (Entry->second == 0) {
        Found.Notes.push_back({LastAccepted[Entry->first],
                               "the baseline accepts the same code here, "
                               "but not once more in this function"});
        continue;
      }
      --Entry->second;
      LastAccepted[Entry->first] = Found.Where;
      IsAccepted.set(Index);
    }
  for (auto [Index, Found] : llvm::enumerate(Run.Findings))
    if (auto Entry = IsAccepted[Index]
                         ? Unused.end()
                         : findRenamed(identityOf(Found, Run.Root), Unused);
        Entry != Unused.end()) {
      --Entry->second;
      IsAccepted.set(Index);
    }
  return IsAccepted;
}

/// Counts the entries of \p Unused that \p Run could have matched but did not.
Expected<unsigned> countStale(const AcceptedFindings &Unused,
                              const RunResult &Run, const CoveredFiles &Covered,
                              ConfigTree &Config) {
  if (!Run.Failures.empty())
    return 0;
  unsigned Stale = 0;
  for (const auto &[Id, Count] : Unused) {
    if (Count == 0 || !Covered.covers(Id))
      continue;
    Expected<const EffectiveConfig &> FileConfig =
        Config.ofFile(Run.Root + "/" + Id.File);
    if (!FileConfig)
      return FileConfig.takeError();
    if (llvm::is_contained(FileConfig->Analysis.Checks, Id.Check))
      Stale += Count;
  }
  return Stale;
}

/// A check that is newer than the baseline must not start to fail a run.
void leaveOutNewerChecks(const Baseline &Older, RunResult &Run,
                         llvm::BitVector &IsKnown) {
  std::set<std::string> Newer;
  unsigned Count = 0;
  for (auto [Index, Found] : llvm::enumerate(Run.Findings))
    if (!IsKnown[Index] && !Older.Checks.contains(Found.Check)) {
      IsKnown.set(Index);
      Newer.insert(Found.Check);
      ++Count;
    }
  if (Count)
    Run.Remarks.push_back(
        "left out " + counted(Count, "finding") +
        " of checks that are newer than the baseline (" +
        llvm::join(Newer, ", ") +
        "); run without the baseline to see them, and --write-baseline on the "
        "whole project to accept them");
}

Error changedSinceError(Error Problem) {
  return llvm::createStringError("--changed-since: " +
                                 llvm::toString(std::move(Problem)));
}

} // namespace

Error KnownFindings::load(StringRef Since) {
  if (StringRef Path = Eng.rootConfig().Baseline; !Path.empty())
    if (Error Problem = readBaseline(Path).moveInto(Accepted))
      return Problem;
  if (Since.empty())
    return Error::success();
  Revision = Since;
  if (Error Problem = Repository::open(Eng.plan().Root).moveInto(Git))
    return changedSinceError(std::move(Problem));
  if (Error Problem = Git->mergeBase(Revision).moveInto(Commit))
    return changedSinceError(std::move(Problem));
  return Error::success();
}

Error KnownFindings::removeFrom(RunResult &Run) const {
  llvm::BitVector IsKnown(Run.Findings.size());
  if (Git) {
    if (Error Problem =
            findingsKnownAt(*Git, Commit, Eng, Run).moveInto(IsKnown))
      return changedSinceError(std::move(Problem));
    Run.Remarks.push_back("left out " + counted(IsKnown.count(), "finding") +
                          " from before the changes since " + Revision);
  }
  if (Accepted) {
    AcceptedFindings Unused = Accepted->Accepted;
    llvm::BitVector IsAccepted = matchBaseline(Unused, Run, IsKnown);
    IsKnown |= IsAccepted;
    Run.Remarks.push_back("the baseline accepts " +
                          counted(IsAccepted.count(), "finding"));
    leaveOutNewerChecks(*Accepted, Run, IsKnown);
    if (Error Problem = countStale(Unused, Run, CoveredFiles(Run, Options),
                                   Eng.configuration())
                            .moveInto(Run.StaleEntries))
      return Problem;
    if (Run.StaleEntries)
      Run.Remarks.push_back(counted(Run.StaleEntries,
                                    "baseline entry no longer matches",
                                    "baseline entries no longer match") +
                            "; --write-baseline brings the file up to date");
  }

  std::vector<Finding> NewFindings;
  for (auto [Index, Found] : llvm::enumerate(Run.Findings))
    if (!IsKnown[Index])
      NewFindings.push_back(std::move(Found));
  Run.Findings = std::move(NewFindings);
  Run.KnownCount = IsKnown.count();
  return Error::success();
}

Expected<Baseline> updatedBaseline(StringRef Path, const RunResult &Run,
                                   const RunOptions &Options) {
  Baseline Updated;
  llvm::SmallString<256> Existing;
  uint64_t Size = 0;
  if (!fs::real_path(Path, Existing) && !Existing.starts_with("/dev/") &&
      fs::is_regular_file(Existing) && !fs::file_size(Existing, Size) && Size)
    if (Error Problem = readBaseline(Existing).moveInto(Updated))
      return llvm::createStringError(llvm::toString(std::move(Problem)) +
                                     "; delete it if it is to be replaced");
  CoveredFiles Covered(Run, Options);
  std::erase_if(Updated.Accepted,
                [&](const auto &Entry) { return Covered.covers(Entry.first); });
  // The files whose entries are kept have not met the newer checks.
  if (Updated.Accepted.empty())
    for (const CheckInfo &Check : allChecks())
      Updated.Checks.insert(Check.Name.str());
  for (const Finding &Found : Run.Findings)
    ++Updated.Accepted[identityOf(Found, Run.Root)];
  return Updated;
}

} // namespace cutidy
