#include "checks/fixes/StaleSites.h"
#include "checks/solver/Automata.h"

namespace cutidy {

static bool getsCleared(const Finding &Found) {
  return Found.Fixes.chosenInPlace() && Found.Fixes.chosen()->Mends;
}

StaleSites::StaleSites(const Solver &Solved,
                       llvm::ArrayRef<ProjectUnit> Units) {
  std::set<Location> Cleared;
  for (const ProjectUnit &Unit : Units)
    if (Unit.IsRequested && llvm::any_of(Unit.Result->Findings, getsCleared))
      for (const Finding &Found : Solved.findings(*Unit.Result))
        if (getsCleared(Found) && Cleared.insert(Found.Where).second)
          Clearings.push_back(*Found.Fixes.chosen()->Mends);

  const Program &Code = Solved.analyses().Code;
  for (bool IsCleared : {false, true}) {
    std::vector<unsigned> Tolerated;
    for (auto [Index, Node] : llvm::enumerate(Code.nodes()))
      if (Node.Kind == Step::Tolerate &&
          Cleared.contains(Code.locationOf(Index)) == IsCleared)
        Tolerated.push_back(Index);
    if (!Tolerated.empty())
      Solved.analyses()
          .paths(staleErrorAutomaton)
          .walk(Tolerated, [&](unsigned Index, bool) {
            const ProgramNode &Node = Code.node(Index);
            if (Node.is(Step::Raise, ErrorChannel::Runtime) ||
                Node.Kind == Step::GpuCall)
              (IsCleared ? Mendable : Stale).insert(Node.Source);
          });
  }
}

std::optional<llvm::ArrayRef<Location>>
StaleSites::mendsFor(const FlowNode &Site) const {
  if (Stale.contains(&Site))
    return std::nullopt;
  return Mendable.contains(&Site) ? llvm::ArrayRef(Clearings)
                                  : llvm::ArrayRef<Location>();
}

} // namespace cutidy
