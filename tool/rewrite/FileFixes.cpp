#include "tool/rewrite/FileFixes.h"
#include "checks/fixes/FixComposer.h"
#include "checks/source/Edits.h"
#include "tool/rewrite/Formatting.h"

namespace cutidy {

std::optional<Location> FixAttempt::mendedFault() const {
  const Fix *Chosen = current();
  if (!Chosen)
    return std::nullopt;
  return Chosen->Mends || Chosen->MacroFile.empty() ? Chosen->Mends
                                                    : ForFinding->Cause;
}

bool FileFixes::dropCandidates(llvm::function_ref<bool(const Fix *)> IsUnfit,
                               const std::string &Why) {
  bool HasDropped = false;
  for (FixAttempt &Attempt : Attempts)
    if (std::erase_if(Attempt.Candidates, IsUnfit)) {
      HasDropped = true;
      if (!Attempt.current())
        Attempt.Why = Why;
    }
  return HasDropped;
}

bool FileFixes::isHeader() const {
  return llvm::any_of(IncludedBy, [&](const IncludingUnit *Unit) {
    return Unit->UnitJob.Input->File != Path ||
           !Unit->UnitJob.Input->OnlyReportIn.empty();
  });
}

FileChange FileFixes::compose(size_t Count) const {
  FileChange Change{.Path = Path, .Before = Before, .IsHeader = isHeader()};
  FixComposer Composer(Source);
  for (const FixAttempt &Attempt : llvm::ArrayRef(Attempts).take_front(Count)) {
    const Fix *Chosen = Attempt.current();
    if (!Chosen)
      continue;
    FixComposer::Result Composed = Composer.add(
        *Attempt.ForFinding, *Chosen,
        Chosen->NeedsRuntimeHeader ? RuntimeInclude
                                   : Spellings.lookup(Chosen->NeedsHeader));
    if (Composed == FixComposer::Result::Conflicts) {
      Change.Conflicts.push_back(Attempt.ForFinding);
      continue;
    }
    ++Change.Fixes;
    Change.HasMend |= Attempt.mendedFault().has_value();
    Change.NeedsMend |= !Chosen->NeedsMends.empty();
    if (Composed == FixComposer::Result::Added) {
      Change.FatalLaunchChecks +=
          Chosen->Effects.OnFailure.isFatal() && Chosen->ChecksLaunch;
      Change.NeedsCopy |= !Chosen->RuntimeNames.empty() && UsesCopy;
    }
  }

  std::vector<Edit> Includes;
  for (auto &[Header, Include] : Composer.includes()) {
    Includes.push_back(std::move(Include));
    Change.Includes.push_back(Header);
  }
  std::vector<Edit> Edits = Composer.codeEdits();
  if (std::exchange(Unformatted, Edits) != Edits)
    Formatted = Style ? formatEdits(*Style, Path, Before, Edits) : Edits;
  Edits = alignBackslashes(Source, Formatted);
  Edits.insert(Edits.begin(), Includes.begin(), Includes.end());
  Change.Edits = joinEdits(std::move(Edits));
  Change.After = applyEdits(Before, Change.Edits);
  return Change;
}

} // namespace cutidy
