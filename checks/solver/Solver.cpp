#include "checks/solver/Solver.h"
#include "checks/solver/Automata.h"
#include "checks/solver/PathNotes.h"
#include "checks/solver/QueryCollector.h"
#include "llvm/ADT/MapVector.h"

namespace cutidy {

using Notes = std::vector<Note>;

/// Each analysis runs when a finding first needs it.
struct Solver::Analyses {
  Analyses(llvm::ArrayRef<const UnitResult *> Units,
           llvm::function_ref<bool(const LinkedFunction &)> HasUnseenCallers)
      : Code(Units), Calls(Code, HasUnseenCallers) {}

  const Program Code;
  const CallGraph Calls;

  const PathSummaries &endings() { return ask(Ends, endingRule()); }
  const PathSummaries &lostErrors(ErrorChannel On) {
    return ask(Lost[static_cast<size_t>(On)], lostErrorRule(On));
  }
  /// For a claim about the Raise or Tolerate node \p Origin.
  const PathSummaries &pathsFor(Claim Kind, const FlowNode &Origin);
  const PathSummaries &successes() { return ask(Success, successRule()); }

  /// Nothing if the finding falls; else the notes that it gains.
  std::optional<Notes> decide(const UnitResult &Unit, const Condition &Holds);
  bool mayReadStaleError(const FlowNode &Launch);

private:
  const PathSummaries &ask(std::optional<PathSummaries> &Answer,
                           PathAutomaton CrossTUQuery) {
    if (!Answer)
      Answer.emplace(Code, Calls, std::move(CrossTUQuery));
    return *Answer;
  }
  const PathSummaries &staleErrors() {
    return ask(Stale, staleErrorRule(endings()));
  }

  bool alwaysReads(unsigned Function);
  bool isInstantiated(unsigned Function, const FlowNode &Origin) const;
  llvm::SmallVector<PathSegment> accepted(Claim Kind, unsigned Function,
                                          const FlowNode &Origin);
  std::optional<Notes> decidePath(Claim Kind, unsigned Function,
                                  const FlowNode &Origin);

  std::optional<PathSummaries> Ends, Success, Late, Stale;
  std::array<std::optional<PathSummaries>, 2> Lost;
  std::optional<StoredStatuses> Stored;
  std::optional<llvm::DenseSet<const FlowNode *>> Blamed;
};

static bool isAboutNode(Claim Kind) {
  return Kind != Claim::None && Kind != Claim::ReceiverIgnores;
}

static bool isAboutVariable(Claim Kind) {
  return Kind == Claim::StatusUnread || Kind == Claim::StatusOnlyAsserted;
}

static const FlowNode &originOf(const UnitResult &Unit,
                                const Condition &Holds) {
  return Unit.Facts.Functions[Holds.Function].Nodes[Holds.Node];
}

const PathSummaries &Solver::Analyses::pathsFor(Claim Kind,
                                                const FlowNode &Origin) {
  if (Kind == Claim::ErrorMisattributed)
    return staleErrors();
  if (Kind == Claim::ErrorReadLate)
    return ask(Late, lateCheckRule());
  return lostErrors(static_cast<ErrorChannel>(Origin.Operand));
}

bool Solver::Analyses::alwaysReads(unsigned Function) {
  if (Function == NoIndex)
    return false;
  PathOutcomes Call = lostErrors(ErrorChannel::Runtime).ofCallTo(Function);
  return Call.has(PathOutcomes::Settled) && !Call.returns() &&
         !Call.has(PathOutcomes::Accepted);
}

/// Whether \p Origin is in the text of a template, and an instantiation, which
/// knows what its calls do, has it too.
bool Solver::Analyses::isInstantiated(unsigned Function,
                                      const FlowNode &Origin) const {
  if (!Code.function(Function).Facts->IsPattern)
    return false;
  return llvm::any_of(Calls.instancesOf(Function), [&](unsigned Instance) {
    return Origin.Kind != Step::Raise ||
           llvm::any_of(
               Code.function(Instance).Facts->Nodes, [&](const FlowNode &Node) {
                 return Node.Kind == Origin.Kind && Node.Line == Origin.Line &&
                        Node.Column == Origin.Column;
               });
  });
}

llvm::SmallVector<PathSegment>
Solver::Analyses::accepted(Claim Kind, unsigned Function,
                           const FlowNode &Origin) {
  // The text of a template returns to the callers of its instantiations.
  llvm::ArrayRef<unsigned> Returning = Function;
  if (Code.function(Function).Facts->IsPattern && Calls.isShadowed(Function) &&
      !Calls.instancesOf(Function).empty())
    Returning = Calls.instancesOf(Function);
  for (unsigned Copy : Code.copiesOf(Origin))
    for (unsigned Function : Returning)
      if (auto Path = pathsFor(Kind, Origin).accepted(Copy, Function);
          !Path.empty())
        return Path;
  return {};
}

std::optional<Notes> Solver::Analyses::decidePath(Claim Kind, unsigned Function,
                                                  const FlowNode &Origin) {
  llvm::SmallVector<PathSegment> Path = accepted(Kind, Function, Origin);
  if (Path.empty())
    return std::nullopt;
  if (Kind == Claim::ErrorMisattributed)
    return notesOnStaleError(Code, Path);
  if (Kind == Claim::ErrorLost)
    return notesOnLostError(
        Code, Path, llvm::any_of(Code.copiesOf(Origin), [&](unsigned Copy) {
          return pathsFor(Kind, Origin).after(Copy).has(PathOutcomes::Settled);
        }));
  // A check that may never come is worse than late, and is reported as that.
  if (!accepted(Claim::ErrorLost, Function, Origin).empty())
    return std::nullopt;
  return notesOnLateCheck(Code, Path);
}

std::optional<Notes> Solver::Analyses::decide(const UnitResult &Unit,
                                              const Condition &Holds) {
  if (llvm::any_of(Holds.UnlessReadBy, [&](unsigned Callee) {
        return alwaysReads(Code.Linked.targetOf(Unit, Callee));
      }))
    return std::nullopt;
  if (Holds.Kind == Claim::ReceiverIgnores &&
      !Code.Parameters.ignores(Unit, Holds.Receiver))
    return std::nullopt;
  if (!isAboutNode(Holds.Kind))
    return Notes();

  unsigned Function = Code.Linked.functionOf(Unit, Holds.Function);
  const FlowNode &Origin = originOf(Unit, Holds);
  if (isInstantiated(Function, Origin))
    return std::nullopt;
  if (!isAboutVariable(Holds.Kind))
    return decidePath(Holds.Kind, Function, Origin);
  if (!Stored)
    Stored.emplace(Code, successes());
  StatusOutcome Status = Stored->outcomeOf(Origin);
  if (Holds.Kind == Claim::StatusUnread ? Status.isUnread()
                                        : Status.isOnlyAsserted())
    return notesOnStoredStatus(Code, Status);
  return std::nullopt;
}

bool Solver::Analyses::mayReadStaleError(const FlowNode &Launch) {
  if (!Blamed) {
    Blamed.emplace();
    std::vector<unsigned> Tolerated;
    for (auto [Index, Node] : llvm::enumerate(Code.nodes()))
      if (Node.Kind == Step::Tolerate)
        Tolerated.push_back(Index);
    if (!Tolerated.empty())
      staleErrors().walk(Tolerated, [&](unsigned Index, bool) {
        if (Code.node(Index).is(Step::Raise, ErrorChannel::Runtime))
          Blamed->insert(Code.node(Index).Source);
      });
  }
  return Blamed->contains(&Launch);
}

Solver::Solver(
    llvm::ArrayRef<const UnitResult *> Units,
    const std::function<bool(const CrossTUQuery &)> &MayHaveLostCallers)
    : State(std::make_unique<Analyses>(
          Units, [&](const LinkedFunction &Function) {
            return MayHaveLostCallers &&
                   (Function.Facts->IsShared || Function.IsAddressTaken) &&
                   MayHaveLostCallers(callersOf(Function));
          })) {}

Solver::~Solver() = default;

std::vector<Finding> Solver::findings(const UnitResult &Unit) const {
  std::vector<Finding> Standing;
  for (const Finding &Claimed : Unit.Findings) {
    std::optional<Notes> Path = State->decide(Unit, Claimed.Holds);
    if (!Path)
      continue;
    Finding &Found = Standing.emplace_back(Claimed);
    // A macro puts its whole path at the place of the finding.
    llvm::copy_if(*Path, std::back_inserter(Found.Notes), [&](const Note &On) {
      return On.Where != Found.Where || isAboutVariable(Found.Holds.Kind);
    });
    Found.MayReadStaleError =
        Found.Holds.Kind == Claim::ErrorLost &&
        State->mayReadStaleError(originOf(Unit, Found.Holds));
  }
  return Standing;
}

std::vector<CrossTUQuery>
Solver::queries(llvm::function_ref<bool(const Finding &)> IsWanted,
                bool WillFix) const {
  const Program &Code = State->Code;
  QueryCollector Open(Code, State->Calls);
  llvm::MapVector<const PathSummaries *, std::vector<unsigned>> Origins;
  llvm::DenseSet<unsigned> WithVariables;
  for (const UnitResult *Unit : Code.Linked.units())
    for (const Finding &Claimed : Unit->Findings) {
      if (!IsWanted(Claimed))
        continue;
      const Condition &Holds = Claimed.Holds;
      bool Stands = State->decide(*Unit, Holds).has_value();
      if (Stands)
        for (const Symbol &Handler : Claimed.Fixes.Handlers)
          Open.askDefinition(Handler);
      for (unsigned Callee : Holds.UnlessReadBy)
        Open.descend(*Unit, Callee);
      if (Holds.Kind == Claim::ReceiverIgnores)
        Open.askReceiver(*Unit, Holds.Receiver);
      if (!isAboutNode(Holds.Kind))
        continue;

      unsigned Function = Code.Linked.functionOf(*Unit, Holds.Function);
      const FlowNode &Origin = originOf(*Unit, Holds);
      if (Code.function(Function).Facts->IsPattern)
        Open.askCallers(Function);
      if (isAboutVariable(Holds.Kind)) {
        if (WithVariables.insert(Function).second)
          Open.askReceiversIn(Function);
        // A callee that never returns would retract it.
        if (Stands)
          Open.descend(Function);
        continue;
      }
      llvm::append_range(Origins[&State->pathsFor(Holds.Kind, Origin)],
                         Code.copiesOf(Origin));
      if (Holds.Kind == Claim::ErrorLost && Stands && WillFix)
        Open.surround(Function);
    }
  for (const auto &[Along, Nodes] : Origins)
    Open.follow(*Along, Nodes);
  return Open.take();
}

Termination Solver::terminationOf(const Symbol &Function,
                                  const UnitResult &Caller) const {
  std::vector<unsigned> Definitions =
      State->Code.Linked.definitionsOf(Function.Id, Caller);
  if (Definitions.empty())
    return Termination::Unknown;
  bool Returns = false, Stops = false;
  for (unsigned Function : Definitions) {
    PathOutcomes Call = State->endings().ofCallTo(Function);
    Returns |= Call.returns();
    Stops |= Call.has(PathOutcomes::Stopped);
  }
  if (!Returns)
    return Termination::NeverReturns;
  return Stops ? Termination::MayStop : Termination::Returns;
}

} // namespace cutidy
