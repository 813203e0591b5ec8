#include "checks/solver/Program.h"
#include "checks/solver/CorrelatedBranches.h"

namespace cutidy {

Program::Program(llvm::ArrayRef<const UnitResult *> Units)
    : Linked(Units), Parameters(Linked), Calls(routineCount()) {
  for (unsigned Index : llvm::seq(routineCount())) {
    Entries.push_back(Nodes.size());
    if (routine(Index).Facts)
      addFunction(Index);
    else
      addDispatcher(Index);
  }
  Entries.push_back(Nodes.size());

  for (auto [Index, Node] : llvm::enumerate(Nodes)) {
    for (unsigned Next : Node.Next)
      Nodes[Next].Previous.push_back(Index);
    if (Node.isCall() && Node.Operand != Nowhere)
      Calls[Node.Operand].push_back(Index);
  }
}

void Program::addFunction(unsigned Index) {
  const Routine &Function = routine(Index);
  unsigned First = Nodes.size();
  for (Variant &Unfolded : unfold(*Function.Facts)) {
    const FlowNode &Source = Function.Facts->Nodes[Unfolded.Node];
    ProgramNode Node{Source.Kind, Source.Operand, Index, &Source,
                     std::move(Unfolded.Next)};
    for (unsigned &Next : Node.Next)
      Next += First;
    if (Node.isCall())
      Node.Operand = Linked.targetOf(*Function.Unit, Source.Operand);
    if (Source.Receiver && Parameters.ignores(*Function.Unit, *Source.Receiver))
      Node.Kind = Source.Kind == Step::Read ? Step::Clear : Step::Pass;
    if (llvm::is_contained({Step::Raise, Step::Store, Step::Tolerate},
                           Node.Kind))
      Variants[&Source].push_back(Nodes.size());
    Nodes.push_back(std::move(Node));
  }
}

void Program::addDispatcher(unsigned Index) {
  unsigned Entry = Nodes.size(), Return = Entry + 1;
  Nodes.push_back({Step::Pass, 0, Index});
  Nodes.push_back({Step::Return, /*Operand=*/1, Index});
  for (unsigned Choice : routine(Index).Choices) {
    Nodes[Entry].Next.push_back(Nodes.size());
    Nodes.push_back({Step::Call, Choice, Index, nullptr, {Return}});
  }
  if (Nodes[Entry].Next.empty())
    Nodes[Entry].Next.push_back(Return);
}

llvm::ArrayRef<unsigned> Program::variantsOf(const FlowNode &Source) const {
  auto Found = Variants.find(&Source);
  return Found == Variants.end() ? llvm::ArrayRef<unsigned>() : Found->second;
}

Location Program::placeOf(unsigned Node) const {
  const FlowNode *Source = Nodes[Node].Source;
  if (!Source || !Source->Line)
    return {};
  return {routine(Nodes[Node].Routine).Facts->Where.File, Source->Line,
          Source->Column};
}

} // namespace cutidy
