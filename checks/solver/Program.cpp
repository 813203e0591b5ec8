#include "checks/solver/Program.h"
#include "checks/solver/CorrelatedBranches.h"

namespace cutidy {

Program::Program(llvm::ArrayRef<const UnitResult *> Units)
    : Linked(Units), Parameters(Linked), Calls(functionCount()) {
  size_t Unsplit = 0;
  for (const LinkedFunction &Function : Linked.functions())
    Unsplit += Function.Facts ? Function.Facts->Nodes.size()
                              : Function.Targets.size() + 2;
  Nodes.reserve(2 * Unsplit);
  for (unsigned Index : llvm::seq(functionCount())) {
    Entries.push_back(Nodes.size());
    if (function(Index).Facts)
      addFunction(Index);
    else
      addDispatcher(Index);
  }
  Entries.push_back(Nodes.size());

  for (auto [Index, Node] : llvm::enumerate(Nodes)) {
    for (unsigned Next : Node.Next)
      Nodes[Next].Previous.push_back(Index);
    if (Node.isCall() && Node.Operand != NoIndex)
      Calls[Node.Operand].push_back(Index);
  }
}

void Program::addFunction(unsigned Index) {
  const LinkedFunction &Function = function(Index);
  unsigned First = Nodes.size();
  for (SplitNode &Split : splitCorrelatedBranches(*Function.Facts)) {
    const FlowNode &Source = Function.Facts->Nodes[Split.Node];
    ProgramNode Node{Source.Kind, Source.Operand, Index, &Source,
                     std::move(Split.Next)};
    for (unsigned &Next : Node.Next)
      Next += First;
    if (Node.isCall() ||
        (Node.Kind == Step::CallFails && Node.Operand != NoCallee))
      Node.Operand = Linked.targetOf(*Function.Unit, Source.Operand);
    // A value that only goes to an ignored parameter is not used at all.
    if (Source.Receiver && Parameters.ignores(*Function.Unit, *Source.Receiver))
      Node.Kind = Source.Kind == Step::Read ? Step::Clear : Step::Pass;
    if (llvm::is_contained({Step::Raise, Step::Store, Step::CallFails,
                            Step::Tolerate, Step::GpuCall, Step::Read,
                            Step::Peek},
                           Node.Kind))
      Copies[&Source].push_back(Nodes.size());
    Nodes.push_back(std::move(Node));
  }
}

void Program::addDispatcher(unsigned Index) {
  unsigned Entry = Nodes.size(), Return = Entry + 1;
  Nodes.push_back({function(Index).EntryStep, 0, Index});
  Nodes.push_back(
      {Step::Return, llvm::to_underlying(ReturnKind::MayFail), Index});
  for (unsigned Target : function(Index).Targets) {
    Nodes[Entry].Next.push_back(Nodes.size());
    Nodes.push_back({Step::Call, Target, Index, nullptr, {Return}});
  }
  if (Nodes[Entry].Next.empty())
    Nodes[Entry].Next.push_back(Return);
}

llvm::ArrayRef<unsigned> Program::copiesOf(const FlowNode &Source) const {
  auto Found = Copies.find(&Source);
  return Found == Copies.end() ? llvm::ArrayRef<unsigned>() : Found->second;
}

llvm::ArrayRef<unsigned> Program::functionsAt(const Location &Where) const {
  if (ByLocation.empty())
    for (auto [Index, Function] : llvm::enumerate(Linked.functions()))
      if (Function.Facts)
        ByLocation[Function.Facts->Where].push_back(Index);
  auto Found = ByLocation.find(Where);
  return Found == ByLocation.end() ? llvm::ArrayRef<unsigned>() : Found->second;
}

Location Program::locationOf(unsigned Node) const {
  const FlowNode *Source = Nodes[Node].Source;
  if (!Source || !Source->Line)
    return {};
  return {function(Nodes[Node].Function).Facts->Where.File, Source->Line,
          Source->Column};
}

} // namespace cutidy
