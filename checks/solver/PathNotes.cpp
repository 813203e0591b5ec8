#include "checks/solver/PathNotes.h"

namespace cutidy {

void PathNotes::add(unsigned Node, const llvm::Twine &Message) {
  if (Node == NoIndex)
    return;
  Location Where = Code.placeOf(Node);
  if (Where.Line && (Notes.empty() || Notes.back().Where != Where))
    Notes.push_back({std::move(Where), Message.str()});
}

void PathNotes::addTurnAndEnd(llvm::ArrayRef<PathSegment> Path,
                              llvm::StringRef AtTurn, llvm::StringRef AtEnd) {
  for (const PathSegment &Part : Path) {
    if (&Part != Path.begin())
      add(Part.Start, "the error is still there after this call");
    add(Part.Seen.Turn, AtTurn);
    if (!Part.ReturnsTurned)
      add(Part.Seen.Last, AtEnd);
  }
}

std::string PathNotes::functionAt(unsigned Node) const {
  const FunctionFacts *Facts = Code.function(Code.node(Node).Function).Facts;
  if (!Facts || Facts->Self.Name == "operator()")
    return "the callable";
  return "'" + Facts->Self.Name + "'";
}

} // namespace cutidy
