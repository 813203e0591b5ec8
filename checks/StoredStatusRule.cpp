#include "checks/StoredStatusRule.h"
#include "checks/solver/PathNotes.h"

namespace cutidy {

std::optional<NoteList>
StoredStatusRule::decide(const ClaimedNode &Origin,
                         ProgramAnalyses &Analyses) const {
  StatusOutcome Status = Analyses.storedStatuses().outcomeOf(Origin.Node);
  if (!(Status.*IsFaulty)())
    return std::nullopt;
  PathNotes Notes(Analyses.Code);
  unsigned Lost = Status.LostUndismissed;
  if (Status.Asserted != NoIndex)
    Notes.add(Status.Asserted, "NDEBUG removes this read");
  else if (Analyses.Code.node(Lost).Kind == Step::Return)
    Notes.add(Lost,
              Notes.functionAt(Lost) + " returns here without reading it");
  else
    Notes.add(Lost, "it is overwritten here");
  return Notes.take();
}

bool StoredStatusRule::isFalseInAnyProgram(const ClaimedNode &Origin,
                                           ProgramAnalyses &Analyses) const {
  // Another unit can show that a callee never returns, which only removes
  // paths, or that a callee ignores the status, which takes a read away.
  StatusOutcome Status = Analyses.storedStatuses().outcomeOf(Origin.Node);
  return Status.Asserted == NoIndex && !(Status.*IsFaulty)() &&
         !Status.IsReadByCallee;
}

void StoredStatusRule::addQueries(const ClaimedNode &Origin, bool Holds,
                                  ProgramAnalyses & /*Analyses*/,
                                  QueryCollector &Queries) const {
  Queries.addReceiversIn(Origin.Function);
  // A callee that never returns would retract the finding.
  if (Holds)
    Queries.addReachableFrom(Origin.Function);
}

} // namespace cutidy
