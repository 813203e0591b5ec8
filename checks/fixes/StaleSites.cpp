#include "checks/fixes/StaleSites.h"
#include "checks/solver/Automata.h"
#include "checks/solver/ClaimRule.h"

namespace cutidy {

static bool getsCleared(const Finding &Found) {
  return Found.Fixes.chosenInPlace() && Found.Fixes.chosen()->Mends;
}

/// Whether \p Found drops a failure that correct programs have too.
static bool dropsRoutineFailure(const Finding &Found) {
  return Found.Fixes.IsRoutine && Found.Fixes.chosenInPlace() &&
         Found.Claimed.Context;
}

StaleSites::StaleSites(const Solver &Solved, llvm::ArrayRef<ProjectUnit> Units)
    : Analyses(Solved.analyses()) {
  const Program &Code = Analyses.Code;
  auto Matters = [](const Finding &Found) {
    return getsCleared(Found) || dropsRoutineFailure(Found);
  };
  std::set<Location> Cleared;
  std::vector<PathOrigin> Dropped;
  for (const ProjectUnit &Unit : Units)
    if (Unit.IsRequested && llvm::any_of(Unit.Result->Findings, Matters))
      for (const Finding &Found : Solved.findings(*Unit.Result)) {
        if (dropsRoutineFailure(Found))
          for (unsigned Copy :
               Code.copiesOf(Solved.originOf(*Unit.Result, Found).Node))
            Dropped.push_back({Copy});
        if (Matters(Found) && Cleared.insert(Found.Where).second)
          Clearings.push_back(
              Found.Fixes.chosen()->Mends.value_or(Found.Where));
      }

  for (bool IsCleared : {false, true}) {
    std::vector<PathOrigin> Tolerated;
    if (IsCleared)
      Tolerated = Dropped;
    for (auto [Index, Node] : llvm::enumerate(Code.nodes()))
      if (Node.Kind == Step::Tolerate &&
          Cleared.contains(Code.locationOf(Index)) == IsCleared)
        Tolerated.push_back({unsigned(Index)});
    addReached(Tolerated, IsCleared ? Mendable : Stale);
  }
}

void StaleSites::addReached(llvm::ArrayRef<PathOrigin> Origins,
                            Sites &To) const {
  if (Origins.empty())
    return;
  Analyses.paths(staleErrorAutomaton).walk(Origins, [&](unsigned Index, bool) {
    const ProgramNode &Node = Analyses.Code.node(Index);
    if (Node.is(Step::Raise, ErrorChannel::Runtime) ||
        Node.Kind == Step::GpuCall)
      To.insert(Node.Source);
  });
}

std::optional<llvm::ArrayRef<Location>>
StaleSites::mendsFor(const FlowNode &Site) const {
  if (Stale.contains(&Site))
    return std::nullopt;
  return Mendable.contains(&Site) ? llvm::ArrayRef(Clearings)
                                  : llvm::ArrayRef<Location>();
}

} // namespace cutidy
