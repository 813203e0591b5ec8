#include "checks/solver/PathNotes.h"
#include "llvm/ADT/Twine.h"

namespace cutidy {
namespace {

class NoteWriter {
public:
  explicit NoteWriter(const Program &Code) : Code(Code) {}

  /// Does nothing for NoIndex, and for a node with no place of its own.
  void add(unsigned Node, const llvm::Twine &Message) {
    if (Node == NoIndex)
      return;
    Location Where = Code.placeOf(Node);
    if (Where.Line && (Notes.empty() || Notes.back().Where != Where))
      Notes.push_back({std::move(Where), Message.str()});
  }

  /// The function that holds \p Node.
  std::string ownerOf(unsigned Node) const {
    const FunctionFacts *Facts = Code.function(Code.node(Node).Function).Facts;
    if (!Facts || Facts->Self.Name == "operator()")
      return "the callable";
    return "'" + Facts->Self.Name + "'";
  }

  std::vector<Note> Notes;

private:
  const Program &Code;
};

} // namespace

std::vector<Note> notesOnLostError(const Program &Code,
                                   llvm::ArrayRef<PathSegment> Path,
                                   bool IsCheckedElsewhere) {
  NoteWriter Out(Code);
  bool IsLaunch =
      Code.node(Path.front().Start).is(Step::Raise, ErrorChannel::Runtime);
  for (const PathSegment &Part : Path) {
    bool IsFirst = &Part == Path.begin();
    bool Erases = Part.Seen.Turn != NoIndex;
    if (!IsFirst)
      Out.add(Part.Start, Out.ownerOf(Part.Start) +
                              (Erases ? " gets the error from this call"
                                      : " does not check after this call"));
    if (std::exchange(IsLaunch, IsLaunch && Part.Seen.Synchronize == NoIndex))
      Out.add(Part.Seen.Synchronize,
              "this is no launch check: it succeeds even if the kernel never "
              "started");
    if (Erases) {
      Out.add(Part.Seen.Through, "this call erases the error");
      Out.add(Part.Seen.Turn,
              "this takes the last error, and its result is discarded");
      break;
    }
    if (IsFirst && IsCheckedElsewhere && Part.ReturnsTurned)
      Out.add(Part.Seen.Last,
              Out.ownerOf(Part.Start) + " can return here without the check");
  }
  return std::move(Out.Notes);
}

/// Notes the node at which a path turns and the one that accepts it.
static std::vector<Note> notesOnTurn(const Program &Code,
                                     llvm::ArrayRef<PathSegment> Path,
                                     llvm::StringRef AtTurn,
                                     llvm::StringRef AtEnd) {
  NoteWriter Out(Code);
  for (const PathSegment &Part : Path) {
    if (&Part != Path.begin())
      Out.add(Part.Start, "the error is still there after this call");
    Out.add(Part.Seen.Turn, AtTurn);
    if (!Part.ReturnsTurned)
      Out.add(Part.Seen.Last, AtEnd);
  }
  return std::move(Out.Notes);
}

std::vector<Note> notesOnLateCheck(const Program &Code,
                                   llvm::ArrayRef<PathSegment> Path) {
  return notesOnTurn(Code, Path, "this comes first", "the error is read here");
}

std::vector<Note> notesOnStaleError(const Program &Code,
                                    llvm::ArrayRef<PathSegment> Path) {
  return notesOnTurn(Code, Path, "this launch would take the blame",
                     "its check reads the old error here");
}

std::vector<Note> notesOnStoredStatus(const Program &Code,
                                      const StatusOutcome &Status) {
  NoteWriter Out(Code);
  if (Status.Asserted != NoIndex)
    Out.add(Status.Asserted, "NDEBUG removes this read");
  else if (Code.node(Status.LostUndismissed).Kind == Step::Return)
    Out.add(Status.LostUndismissed, Out.ownerOf(Status.LostUndismissed) +
                                        " returns here without reading it");
  else
    Out.add(Status.LostUndismissed, "it is overwritten here");
  return std::move(Out.Notes);
}

} // namespace cutidy
