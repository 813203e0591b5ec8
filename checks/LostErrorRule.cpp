#include "checks/LostErrorRule.h"
#include "checks/solver/PathNotes.h"

namespace cutidy {

NoteList LostErrorRule::explain(const ClaimedNode &Origin,
                                llvm::ArrayRef<PathSegment> Path,
                                ProgramAnalyses &Analyses) const {
  const Program &Code = Analyses.Code;
  bool IsCheckedOnOtherPath =
      llvm::any_of(Code.copiesOf(Origin.Node), [&](unsigned Copy) {
        return Analyses.paths(Automaton).after(Copy).has(PathOutcomes::Settled);
      });
  // Users take a checked synchronize for a launch check, so the first is noted.
  bool NotesSynchronize =
      Code.node(Path.front().Start).is(Step::Raise, ErrorChannel::Runtime);
  PathNotes Notes(Code);
  for (const PathSegment &Part : Path) {
    bool IsFirst = &Part == Path.begin();
    bool Erases = Part.Seen.Turn != NoIndex;
    if (!IsFirst)
      Notes.add(Part.Start, Notes.functionAt(Part.Start) +
                                (Erases ? " gets the error from this call"
                                        : " does not check after this call"));
    if (NotesSynchronize && Part.Seen.Synchronize != NoIndex) {
      Notes.add(Part.Seen.Synchronize, "this is no launch check: it succeeds "
                                       "even if the kernel never started");
      NotesSynchronize = false;
    }
    if (Erases) {
      Notes.add(Part.Seen.Through, "this call erases the error");
      Notes.add(Part.Seen.Turn,
                "this takes the last error, and its result is discarded");
      break;
    }
    if (IsFirst && IsCheckedOnOtherPath && Part.ReturnsTurned)
      Notes.add(Part.Seen.Last, Notes.functionAt(Part.Start) +
                                    " can return here without the check");
  }
  return Notes.take();
}

} // namespace cutidy
