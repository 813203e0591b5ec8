#include "checks/solver/CallGraph.h"
#include "llvm/ADT/StringRef.h"
#include <tuple>

namespace cutidy {

Callers::Callers(const Program &Code,
                 llvm::function_ref<bool(const Routine &)> HasUnseenCallers)
    : Code(Code), CallCounts(Code.routineCount()),
      Outermost(Code.routineCount()), Shadowed(Code.routineCount()),
      Reached(Code.routineCount()) {
  for (unsigned Index : llvm::seq(Code.routineCount()))
    for (unsigned Callee : calleesOf(Index))
      ++CallCounts[Callee];
  groupCopies();
  shadowUncalledCopies();
  for (auto [Index, Function] : llvm::enumerate(Code.Linked.routines()))
    if (Function.Facts && !Shadowed[Index])
      Outermost[Index] = CallCounts[Index] == 0 ||
                         Function.Facts->StartsThread ||
                         HasUnseenCallers(Function);
  markReached();
}

llvm::SmallVector<unsigned> Callers::calleesOf(unsigned Routine) const {
  llvm::SmallVector<unsigned> Callees;
  for (unsigned Index : Code.nodesOf(Routine))
    if (const ProgramNode &Node = Code.node(Index);
        Node.isCall() && Node.Operand != Nowhere && Node.Operand != Routine)
      Callees.push_back(Node.Operand);
  return Callees;
}

void Callers::groupCopies() {
  using Key = std::tuple<unsigned, unsigned, llvm::StringRef, llvm::StringRef>;
  llvm::DenseMap<Key, unsigned> Numbers;
  for (auto [Index, Function] : llvm::enumerate(Code.Linked.routines())) {
    if (!Function.Facts)
      break;
    const Location &Where = Function.Facts->Where;
    // A template's destructor is named after its arguments too.
    llvm::StringRef Name =
        llvm::StringRef(Function.Facts->Self.Name).split('<').first;
    auto [Entry, IsNew] = Numbers.try_emplace(
        {Where.Line, Where.Column, Where.File, Name}, Groups.size());
    if (IsNew)
      Groups.emplace_back();
    GroupOf.push_back(Entry->second);
    if (!Function.Facts->IsPattern)
      Groups[Entry->second].push_back(Index);
  }
}

void Callers::shadowUncalledCopies() {
  std::vector<unsigned> CalledCopies(Groups.size());
  for (auto [Index, Group] : llvm::enumerate(GroupOf))
    CalledCopies[Group] += CallCounts[Index] != 0;

  auto IsRedundant = [&](unsigned Index) {
    const FunctionFacts *Facts = Code.routine(Index).Facts;
    if (Facts && Facts->IsPattern && !instancesOf(Index).empty())
      return true;
    return CallCounts[Index] == 0 &&
           (!Facts || (!Facts->StartsThread && CalledCopies[GroupOf[Index]]));
  };
  auto Pending = llvm::to_vector(llvm::seq(Code.routineCount()));
  while (!Pending.empty()) {
    unsigned Index = Pending.pop_back_val();
    if (Shadowed[Index] || !IsRedundant(Index))
      continue;
    Shadowed[Index] = true;
    for (unsigned Callee : calleesOf(Index)) {
      if (--CallCounts[Callee])
        continue;
      if (Code.routine(Callee).Facts)
        --CalledCopies[GroupOf[Callee]];
      Pending.push_back(Callee);
    }
  }
}

void Callers::markReached() {
  llvm::SmallVector<unsigned> Pending(Outermost.set_bits());
  while (!Pending.empty())
    if (unsigned Index = Pending.pop_back_val(); !Reached[Index]) {
      Reached[Index] = true;
      Pending.append(calleesOf(Index));
    }
}

} // namespace cutidy
