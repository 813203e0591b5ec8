#include "checks/solver/PathNotes.h"

namespace cutidy {

void PathNotes::add(unsigned Node, const llvm::Twine &Message) {
  if (Node == NoIndex)
    return;
  Location Where = Code.locationOf(Node);
  if (Where.Line && (Notes.empty() || Notes.back().Where != Where))
    Notes.push_back({std::move(Where), Message.str()});
}

void PathNotes::addStateChangeAndEnd(llvm::ArrayRef<PathSegment> Path,
                                     llvm::StringRef AtStateChange,
                                     llvm::StringRef AtEnd) {
  for (const PathSegment &Segment : Path) {
    if (&Segment != Path.begin())
      add(Segment.Start, "the error is still there after this call");
    add(Segment.Nodes.StateChange, AtStateChange);
    if (!Segment.ReturnState)
      add(Segment.Nodes.Last, AtEnd);
  }
}

bool PathNotes::isIndirectCall(unsigned Node) const {
  const ProgramNode &Call = Code.node(Node);
  return Call.isCall() && Call.Operand != NoIndex &&
         !Code.function(Call.Operand).Facts;
}

std::string PathNotes::functionAt(unsigned Node) const {
  const FunctionFacts *Facts = Code.function(Code.node(Node).Function).Facts;
  if (!Facts || Facts->Self.Name == "operator()")
    return "the callable";
  return "'" + Facts->Self.Name + "'";
}

} // namespace cutidy
