#include "checks/LostErrorRule.h"
#include "checks/solver/PathNotes.h"

namespace cutidy {

static const char *howItErases(const FlowNode *Eraser) {
  if (Eraser && Eraser->IsInLibrary)
    return "the library erases the last error when it uses the device here";
  if (Eraser && Eraser->IsOverwrite)
    return "this overwrites the last error, in this release of the runtime";
  return "this takes the last error, and its result is discarded";
}

NoteList LostErrorRule::explain(const ClaimedNode &Origin,
                                llvm::ArrayRef<PathSegment> Path,
                                ProgramAnalyses &Analyses) const {
  const Program &Code = Analyses.Code;
  bool IsCheckedOnOtherPath =
      llvm::any_of(Code.copiesOf(Origin.Node), [&](unsigned Copy) {
        return Analyses.paths(Automaton).after(Copy).has(
            PathOutcomes::EndedSafely);
      });
  // Users often mistake a checked synchronize for a launch check, so the first
  // one on the path gets a note.
  bool NotesSynchronize =
      Code.node(Path.front().Start).is(Step::Raise, ErrorChannel::Runtime);
  PathNotes Notes(Code);
  for (const PathSegment &Segment : Path) {
    bool IsFirst = &Segment == Path.begin();
    bool Erases = Segment.Nodes.StateChange != NoIndex;
    if (!IsFirst)
      Notes.add(Segment.Start,
                Notes.functionAt(Segment.Start) +
                    (Erases ? " gets the error from this call"
                            : " does not check after this call") +
                    (Notes.isIndirectCall(Segment.Start)
                         ? ", which may lead there"
                         : ""));
    if (NotesSynchronize && Segment.Nodes.Synchronize != NoIndex) {
      Notes.add(Segment.Nodes.Synchronize,
                "this is no launch check: it succeeds "
                "even if the kernel never started");
      NotesSynchronize = false;
    }
    if (Erases) {
      Notes.add(Segment.Nodes.ViaCall, "this call erases the error");
      Notes.add(Segment.Nodes.StateChange,
                howItErases(Code.node(Segment.Nodes.StateChange).Source));
      break;
    }
    if (unsigned Last = Segment.Nodes.Last;
        Last != NoIndex && Code.node(Last).Kind == Step::ThreadEnds)
      Notes.add(Last, "this is outside the parallel region, whose threads each "
                      "have a last error of their own");
    if (IsFirst && IsCheckedOnOtherPath && Segment.ReturnState)
      Notes.add(Segment.Nodes.Last, Notes.functionAt(Segment.Start) +
                                        " can return here without the check");
  }
  return Notes.take();
}

} // namespace cutidy
