#include "tool/rewrite/FileFixes.h"
#include "checks/fixes/IncludeInsertion.h"
#include "checks/source/Edits.h"
#include "tool/rewrite/Formatting.h"
#include <map>
#include <set>

namespace cutidy {

FileChange FileFixes::compose(size_t Count) const {
  FileChange Change{.Path = Path, .Before = Before};
  Change.IsHeader = llvm::any_of(IncludedBy, [&](const IncludingUnit *Unit) {
    return Unit->Work.Input->File != Path ||
           !Unit->Work.Input->OnlyReportIn.empty();
  });
  std::vector<Edit> Edits;
  std::map<std::string, std::vector<unsigned>> UsesOfHeader;
  std::set<unsigned> Replaced;
  const Location *Last = nullptr;
  for (const Attempt &Next : llvm::ArrayRef(Attempts).take_front(Count)) {
    const Fix *Chosen = Next.current();
    if (!Chosen)
      continue;
    ++Change.Fixes;
    // One edit can mend two findings, such as two statuses of one assert.
    bool IsMended = Last && *Last == Next.Of->Where;
    for (const Edit &Part : Chosen->Edits)
      IsMended |= Part.Length > 0 && !Replaced.insert(Part.Offset).second;
    if (IsMended)
      continue;
    Last = &Next.Of->Where;
    llvm::append_range(Edits, Chosen->Edits);
    Change.FatalLaunchChecks +=
        Chosen->IsFatal && Next.Of->Check == "cuda-unchecked-launch";
    Change.NeedsCopy |= Chosen->NeedsRuntimeHeader && UsesCopy;
    std::string Header = Chosen->NeedsRuntimeHeader
                             ? RuntimeInclude
                             : Spellings.lookup(Chosen->NeedsHeader);
    if (!Header.empty())
      UsesOfHeader[Header].push_back(Chosen->Edits.front().Offset);
  }

  std::vector<Edit> Includes;
  for (const auto &[Header, Uses] : UsesOfHeader) {
    Includes.push_back(includeFor(Source, Uses, Header));
    Change.Includes.push_back(Header);
  }
  Edits = joinEdits(std::move(Edits));
  if (Style)
    Edits = formatted(*Style, Path, Before, std::move(Edits));
  Edits.insert(Edits.begin(), Includes.begin(), Includes.end());
  Change.Edits = joinEdits(std::move(Edits));
  Change.After = applyEdits(Before, Change.Edits);
  return Change;
}

} // namespace cutidy
