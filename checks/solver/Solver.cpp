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
           llvm::function_ref<bool(const Routine &)> HasUnseenCallers)
      : Code(Units), Outside(Code, HasUnseenCallers) {}

  const Program Code;
  const Callers Outside;

  const Paths &endings() { return ask(Ends, endingRule()); }
  const Paths &lostErrors(Channel On) {
    return ask(Lost[static_cast<size_t>(On)], lostErrorRule(On));
  }
  /// For a claim about the Raise or Tolerate node \p Origin.
  const Paths &pathsFor(Claim Kind, const FlowNode &Origin);
  const Paths &successes() { return ask(Success, successRule()); }

  /// Nothing if the finding falls; else the notes that it gains.
  std::optional<Notes> decide(const UnitResult &Unit, const Condition &Holds);
  bool isBlamed(const FlowNode &Launch);

private:
  const Paths &ask(std::optional<Paths> &Answer, Rule Question) {
    if (!Answer)
      Answer.emplace(Code, Outside, std::move(Question));
    return *Answer;
  }
  const Paths &staleErrors() { return ask(Stale, staleErrorRule(endings())); }

  bool alwaysReads(unsigned Routine);
  bool isInstantiated(unsigned Function, const FlowNode &Origin) const;
  llvm::SmallVector<Leg> accepted(Claim Kind, unsigned Function,
                                  const FlowNode &Origin);
  std::optional<Notes> decidePath(Claim Kind, unsigned Function,
                                  const FlowNode &Origin);

  std::optional<Paths> Ends, Success, Late, Stale;
  std::array<std::optional<Paths>, 2> Lost;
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

const Paths &Solver::Analyses::pathsFor(Claim Kind, const FlowNode &Origin) {
  if (Kind == Claim::ErrorMisattributed)
    return staleErrors();
  if (Kind == Claim::ErrorReadLate)
    return ask(Late, lateCheckRule());
  return lostErrors(static_cast<Channel>(Origin.Operand));
}

bool Solver::Analyses::alwaysReads(unsigned Routine) {
  if (Routine == Nowhere)
    return false;
  Endings Call = lostErrors(Channel::Runtime).ofCallTo(Routine);
  return Call.has(Endings::Settled) && !Call.returns() &&
         !Call.has(Endings::Accepted);
}

/// Whether \p Origin is in the text of a template, and an instantiation, which
/// knows what its calls do, has it too.
bool Solver::Analyses::isInstantiated(unsigned Function,
                                      const FlowNode &Origin) const {
  if (!Code.routine(Function).Facts->IsPattern)
    return false;
  return llvm::any_of(Outside.instancesOf(Function), [&](unsigned Instance) {
    return Origin.Kind != Step::Raise ||
           llvm::any_of(
               Code.routine(Instance).Facts->Nodes, [&](const FlowNode &Node) {
                 return Node.Kind == Origin.Kind && Node.Line == Origin.Line &&
                        Node.Column == Origin.Column;
               });
  });
}

llvm::SmallVector<Leg> Solver::Analyses::accepted(Claim Kind, unsigned Function,
                                                  const FlowNode &Origin) {
  // The text of a template returns to the callers of its instantiations.
  llvm::ArrayRef<unsigned> Returning = Function;
  if (Code.routine(Function).Facts->IsPattern && Outside.isShadowed(Function) &&
      !Outside.instancesOf(Function).empty())
    Returning = Outside.instancesOf(Function);
  for (unsigned Variant : Code.variantsOf(Origin))
    for (unsigned Routine : Returning)
      if (auto Path = pathsFor(Kind, Origin).accepted(Variant, Routine);
          !Path.empty())
        return Path;
  return {};
}

std::optional<Notes> Solver::Analyses::decidePath(Claim Kind, unsigned Function,
                                                  const FlowNode &Origin) {
  llvm::SmallVector<Leg> Path = accepted(Kind, Function, Origin);
  if (Path.empty())
    return std::nullopt;
  if (Kind == Claim::ErrorMisattributed)
    return notesOnStaleError(Code, Path);
  if (Kind == Claim::ErrorLost)
    return notesOnLostError(
        Code, Path,
        llvm::any_of(Code.variantsOf(Origin), [&](unsigned Variant) {
          return pathsFor(Kind, Origin).after(Variant).has(Endings::Settled);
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

  unsigned Function = Code.Linked.routineOf(Unit, Holds.Function);
  const FlowNode &Origin = originOf(Unit, Holds);
  if (isInstantiated(Function, Origin))
    return std::nullopt;
  if (!isAboutVariable(Holds.Kind))
    return decidePath(Holds.Kind, Function, Origin);
  if (!Stored)
    Stored.emplace(Code, successes());
  Fate Status = Stored->fateOf(Origin);
  if (Holds.Kind == Claim::StatusUnread ? Status.isUnread()
                                        : Status.isOnlyAsserted())
    return notesOnStoredStatus(Code, Status);
  return std::nullopt;
}

bool Solver::Analyses::isBlamed(const FlowNode &Launch) {
  if (!Blamed) {
    Blamed.emplace();
    std::vector<unsigned> Tolerated;
    for (auto [Index, Node] : llvm::enumerate(Code.nodes()))
      if (Node.Kind == Step::Tolerate)
        Tolerated.push_back(Index);
    if (!Tolerated.empty())
      staleErrors().walk(Tolerated, [&](unsigned Index, bool) {
        if (Code.node(Index).is(Step::Raise, Channel::Runtime))
          Blamed->insert(Code.node(Index).Source);
      });
  }
  return Blamed->contains(&Launch);
}

Solver::Solver(llvm::ArrayRef<const UnitResult *> Units,
               const std::function<bool(const Question &)> &MayHaveLostCallers)
    : State(std::make_unique<Analyses>(Units, [&](const Routine &Function) {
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
    Found.MayTakeBlame = Found.Holds.Kind == Claim::ErrorLost &&
                         State->isBlamed(originOf(Unit, Found.Holds));
  }
  return Standing;
}

std::vector<Question>
Solver::questions(llvm::function_ref<bool(const Finding &)> IsWanted,
                  bool WillFix) const {
  const Program &Code = State->Code;
  Questions Open(Code, State->Outside);
  llvm::MapVector<const Paths *, std::vector<unsigned>> Origins;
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

      unsigned Function = Code.Linked.routineOf(*Unit, Holds.Function);
      const FlowNode &Origin = originOf(*Unit, Holds);
      if (Code.routine(Function).Facts->IsPattern)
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
                         Code.variantsOf(Origin));
      if (Holds.Kind == Claim::ErrorLost && Stands && WillFix)
        Open.surround(Function);
    }
  for (const auto &[Along, Nodes] : Origins)
    Open.follow(*Along, Nodes);
  return Open.take();
}

Ending Solver::ending(const Symbol &Function, const UnitResult &Caller) const {
  std::vector<unsigned> Definitions =
      State->Code.Linked.definitionsOf(Function.Id, Caller);
  if (Definitions.empty())
    return Ending::Unknown;
  bool Returns = false, Stops = false;
  for (unsigned Routine : Definitions) {
    Endings Call = State->endings().ofCallTo(Routine);
    Returns |= Call.returns();
    Stops |= Call.has(Endings::Stopped);
  }
  if (!Returns)
    return Ending::NeverReturns;
  return Stops ? Ending::MayStop : Ending::Returns;
}

} // namespace cutidy
