#include "checks/solver/Solver.h"
#include "checks/solver/Automata.h"
#include "checks/solver/ClaimRule.h"
#include "checks/solver/FixQueries.h"

namespace cutidy {

Solver::Solver(
    llvm::ArrayRef<const UnitResult *> Units, RuleLookup RuleOf,
    const std::function<bool(const CrossTUQuery &)> &MayHaveLostCallers)
    : RuleOf(RuleOf),
      Analyses(std::make_unique<ProgramAnalyses>(
          Units, [&](const LinkedFunction &Function) {
            return MayHaveLostCallers &&
                   (Function.Facts->IsShared || Function.IsAddressTaken) &&
                   MayHaveLostCallers(callersQueryFor(Function));
          })) {}

Solver::~Solver() = default;

ClaimedNode Solver::originOf(const UnitResult &Unit,
                             const Finding &Found) const {
  const Claim &Claimed = Found.Claimed;
  auto [Function, Node] = Claimed.Node ? *Claimed.Node : *Claimed.Context;
  return {Found, Analyses->Code.Linked.functionOf(Unit, Function),
          Unit.Facts.Functions[Function].Nodes[Node]};
}

/// Whether \p Origin is in a template pattern and an instantiation has it too.
/// The calls of an instantiation are resolved, so its finding counts instead.
bool Solver::isInstantiated(const ClaimedNode &Origin) const {
  const Program &Code = Analyses->Code;
  if (!Code.function(Origin.Function).Facts->IsPattern)
    return false;
  auto IsSame = [&](const FlowNode &Node) {
    return Node.Kind == Origin.Node.Kind && Node.Line == Origin.Node.Line &&
           Node.Column == Origin.Node.Column;
  };
  return llvm::any_of(
      Analyses->Calls.instancesOf(Origin.Function), [&](unsigned Instance) {
        // `if constexpr` can keep a launch out of every instantiation.
        return Origin.Node.Kind != Step::Raise ||
               llvm::any_of(Code.function(Instance).Facts->Nodes, IsSame);
      });
}

/// Returns nothing if the finding is retracted, and else the notes that it
/// gains.
std::optional<NoteList> Solver::decide(const UnitResult &Unit,
                                       const Finding &Found) const {
  const Program &Code = Analyses->Code;
  const Claim &Claimed = Found.Claimed;
  if (llvm::any_of(Claimed.UnlessReadBy, [&](unsigned Callee) {
        return Analyses->alwaysReadsLastError(
            Code.Linked.targetOf(Unit, Callee));
      }))
    return std::nullopt;
  if (Claimed.IgnoredArgument &&
      !Code.Parameters.ignores(Unit, *Claimed.IgnoredArgument))
    return std::nullopt;
  if (Claimed.Wrapper) {
    unsigned Target = Code.Linked.targetOf(Unit, *Claimed.Wrapper);
    const FunctionFacts *Wrapper =
        Target == NoIndex ? nullptr : Code.function(Target).Facts;
    if (!Wrapper || !Wrapper->WrappedCall)
      return std::nullopt;
    return NoteList{{*Wrapper->WrappedCall, "this is the call"}};
  }
  if (!Claimed.Node)
    return NoteList();
  ClaimedNode Origin = originOf(Unit, Found);
  return isInstantiated(Origin) ? std::nullopt
                                : RuleOf(Found).decide(Origin, *Analyses);
}

std::vector<Finding> Solver::findings(const UnitResult &Unit) const {
  std::vector<Finding> Remaining;
  for (const Finding &Candidate : Unit.Findings) {
    std::optional<NoteList> Notes = decide(Unit, Candidate);
    if (!Notes)
      continue;
    Finding &Found = Remaining.emplace_back(Candidate);
    llvm::append_range(Found.Notes, *Notes);
    if (Found.Claimed.Node || Found.Claimed.Context)
      RuleOf(Found).reword(Found, originOf(Unit, Candidate), *Analyses);
  }
  return Remaining;
}

bool Solver::isRetractedInAnyProgram(const UnitResult &Unit,
                                     const Finding &Found) const {
  if (!Found.Claimed.Node)
    return false;
  ClaimedNode Origin = originOf(Unit, Found);
  return isInstantiated(Origin) ||
         RuleOf(Found).isFalseInAnyProgram(Origin, *Analyses);
}

std::vector<CrossTUQuery>
Solver::queries(llvm::ArrayRef<const UnitResult *> Units,
                const QueryContext &Context) const {
  QueryCollector Queries(Analyses->Code, Analyses->Calls);
  FixQueries ForFixes(*Analyses, Queries, Context);
  for (const UnitResult *Unit : Units) {
    Queries.addCallersOfWrappersIn(*Unit);
    for (const Finding &Found : Unit->Findings) {
      bool Stands = decide(*Unit, Found).has_value();
      if (Stands)
        ForFixes.add(*Unit, Found);
      for (unsigned Callee : Found.Claimed.UnlessReadBy)
        Queries.addPathsThrough(Analyses->paths(replacedErrorAutomaton), *Unit,
                                Callee);
      if (Found.Claimed.IgnoredArgument)
        Queries.addReceiver(*Unit, *Found.Claimed.IgnoredArgument);
      if (Found.Claimed.Wrapper)
        Queries.addWrapper(*Unit, *Found.Claimed.Wrapper);
      if (!Found.Claimed.Node)
        continue;

      ClaimedNode Origin = originOf(*Unit, Found);
      const ClaimRule &Rule = RuleOf(Found);
      // A caller elsewhere may instantiate the template.
      if (Analyses->Code.function(Origin.Function).Facts->IsPattern)
        Queries.addCallers(Origin.Function);
      Rule.addQueries(Origin, Stands, *Analyses, Queries);
    }
  }
  ForFixes.addStaleErrors();
  return Queries.take();
}

} // namespace cutidy
