#include "checks/solver/QueryCollector.h"

namespace cutidy {

static CrossTUQuery::Scope scopeFor(bool NeedsGpuCode) {
  return NeedsGpuCode ? CrossTUQuery::GpuUnits : CrossTUQuery::AllUnits;
}

static CrossTUQuery directCallersQueryFor(const LinkedFunction &Function) {
  const FunctionFacts &Facts = *Function.Facts;
  Symbol Called = Facts.Self;
  if (!Facts.Implements.empty())
    Called.Class.clear();
  // A missing header may have had the `extern "C"`.
  return {.About = CrossTUQuery::Callers,
          .Function = Called,
          .IsCalledByName = Facts.IsCalledByName,
          .Among = scopeFor(Facts.HasGpuType),
          .HasCxxLinkage = Facts.IdInC && !Function.Unit->Coverage.Errors};
}

CrossTUQuery callersQueryFor(const LinkedFunction &Function) {
  CrossTUQuery Query = directCallersQueryFor(Function);
  if (Function.IsAddressTaken) {
    Query.Function.Class.clear();
    Query.IsCalledByName = false;
    Query.IsIndirect = true;
  }
  return Query;
}

void QueryCollector::addCallers(unsigned Index) {
  const LinkedFunction &Function = Code.function(Index);
  if (Function.Facts && !Function.Facts->StartsThread) {
    if (Function.Facts->IsShared)
      Queries.insert(directCallersQueryFor(Function));
    if (Function.IsInAnyPointer)
      Queries.insert(callersQueryFor(Function));
    else
      for (llvm::StringRef Field : Function.Fields)
        Queries.insert({.About = CrossTUQuery::Callers,
                        .Function = {.Name = Field.str()},
                        .Among = scopeFor(Function.Facts->HasGpuType),
                        .IsIndirect = true});
  }
  // A caller in another program may mean a namesake that lies nearer to it.
  if (Function.Facts && Function.Facts->Self.Id &&
      Function.Facts->Where.File == Function.Unit->File)
    for (unsigned Call : Code.callsOf(Index))
      if (const UnitResult *Caller = Code.unitOf(Call); Caller != Function.Unit)
        Queries.insert({.Function = Function.Facts->Self,
                        .IsForBuild = Caller && Caller->Role.isInBuild()});
}

void QueryCollector::addCallersByName(unsigned Function) {
  Queries.insert({CrossTUQuery::Callers, Code.function(Function).Facts->Self});
}

void QueryCollector::addProgramsThatCall(unsigned Function) {
  llvm::SmallVector<unsigned> Pending = {Function};
  while (!Pending.empty()) {
    unsigned Index = Pending.pop_back_val();
    const LinkedFunction &Current = Code.function(Index);
    if (!SearchedForPrograms.insert(Index).second ||
        Current.Unit->Facts.DefinesMain)
      continue;
    if (Current.Facts->IsShared && Current.Facts->IsCalledByName)
      Queries.insert({.About = CrossTUQuery::Callers,
                      .Function = Current.Facts->Self,
                      .Among = CrossTUQuery::Programs});
    for (unsigned Call : Code.callsOf(Index))
      if (Code.unitOf(Call) == Current.Unit)
        Pending.push_back(Code.node(Call).Function);
  }
}

void QueryCollector::addDefinition(const Symbol &Function) {
  Queries.insert({CrossTUQuery::Definition, Function});
}

void QueryCollector::addDefinition(const UnitResult &Unit, unsigned Index,
                                   bool OnlyWithGpuCode) {
  const Callee &Called = Unit.Facts.Callees[Index];
  if (Called.Target.Id)
    Queries.insert({.Function = Called.Target,
                    .IsCalledByName = Called.IsCalledByName,
                    .Among = scopeFor(Called.HasGpuType || OnlyWithGpuCode),
                    .MayBePasted = Called.MayBePasted,
                    .IgnoredFile = Called.DeclaredOnlyIn,
                    .IsIndirect = Called.Kind == CalleeKind::Pointer ||
                                  Called.Kind == CalleeKind::Virtual,
                    .IsForBuild = Unit.Role.isInBuild()});
}

void QueryCollector::addAllGpuUnits() {
  Queries.insert({.IsCalledByName = false, .Among = CrossTUQuery::GpuUnits});
}

void QueryCollector::addWrapper(const UnitResult &Unit, unsigned Callee) {
  Queries.insert({.Function = Unit.Facts.Callees[Callee].Target,
                  .Among = CrossTUQuery::GpuUnits});
}

void QueryCollector::addCallersOfWrappersIn(const UnitResult &Unit) {
  for (const FunctionFacts &Function : Unit.Facts.Functions)
    if (Function.WrappedCall)
      Queries.insert({.About = CrossTUQuery::Callers,
                      .Function = Function.Self,
                      .Among = CrossTUQuery::SkippedUnits});
}

void QueryCollector::addReceiver(const UnitResult &Unit,
                                 const PassedArgument &Argument) {
  llvm::SmallVector<std::pair<const UnitResult *, PassedArgument>> Pending = {
      {&Unit, Argument}};
  while (!Pending.empty()) {
    auto [Caller, Passed] = Pending.pop_back_val();
    addDefinition(*Caller, Passed.Callee);
    unsigned Target = Code.Linked.targetOf(*Caller, Passed.Callee);
    if (Target == NoIndex || !Code.function(Target).Facts ||
        !VisitedParameters.insert({Target, Passed.Parameter}).second)
      continue;
    const LinkedFunction &Receiver = Code.function(Target);
    for (const ForwardedParameter &Forwarded :
         Receiver.Facts->ForwardedParameters)
      if (Forwarded.Index == Passed.Parameter)
        for (const PassedArgument &Onward : Forwarded.ForwardedTo)
          Pending.emplace_back(Receiver.Unit, Onward);
  }
}

void QueryCollector::addReceiversIn(unsigned Index) {
  if (!SearchedForReceivers.insert(Index).second)
    return;
  const LinkedFunction &Function = Code.function(Index);
  for (const FlowNode &Node : Function.Facts->Nodes)
    if (Node.Receiver)
      addReceiver(*Function.Unit, *Node.Receiver);
}

void QueryCollector::addQueriesFor(const ProgramNode &Node,
                                   bool OnlyWithGpuCode) {
  if (!Node.Source)
    return;
  const UnitResult &Unit = *Code.function(Node.Function).Unit;
  if (Node.isCall())
    addDefinition(Unit, Node.Source->Operand, OnlyWithGpuCode);
  if (Node.Source->Receiver)
    addReceiver(Unit, *Node.Source->Receiver);
}

void QueryCollector::addPathsFrom(const PathSummaries &Summaries,
                                  llvm::ArrayRef<unsigned> Origins) {
  bool IsAccepted = false;
  for (unsigned Origin : Origins) {
    OriginsBySummaries[&Summaries].push_back(
        {Origin, IsAccepted ? 0 : Summaries.returnsThatMatter(Origin)});
    IsAccepted |=
        !Summaries.accepted(Origin, Code.node(Origin).Function).empty();
  }
}

void QueryCollector::addNamesOnPathsFrom(const PathSummaries &Summaries,
                                         llvm::ArrayRef<unsigned> Origins) {
  for (unsigned Origin : Origins)
    NamedOrigins[&Summaries].push_back({Origin});
}

void QueryCollector::addWalks(const Walks &Origins) {
  for (const auto &[Summaries, Starts] : Origins)
    Summaries->walk(Starts, [&](unsigned Index, bool ToCallers) {
      const ProgramNode &Node = Code.node(Index);
      addQueriesFor(Node,
                    Node.isCall() && !Summaries->dependsOnHostCallbacks(Node));
      if (ToCallers && Node.Kind == Step::Return)
        addCallers(Node.Function);
    });
}

std::vector<CrossTUQuery> QueryCollector::take() {
  addWalks(OriginsBySummaries);
  std::set<CrossTUQuery> All = std::exchange(Queries, {});
  addWalks(NamedOrigins);
  llvm::DenseSet<unsigned> Entered;
  for (unsigned Index : NamedCalls) {
    addQueriesFor(Code.node(Index));
    if (unsigned Callee = Code.node(Index).Operand;
        Callee != NoIndex && Entered.insert(Callee).second)
      for (unsigned Inner : Code.nodesOf(Callee))
        addQueriesFor(Code.node(Inner));
  }
  llvm::copy_if(Queries, std::inserter(All, All.end()),
                std::mem_fn(&CrossTUQuery::IsCalledByName));
  return {All.begin(), All.end()};
}

void QueryCollector::addReachableFrom(unsigned Function) {
  llvm::SmallVector<unsigned> Pending = {Function};
  while (!Pending.empty()) {
    unsigned Current = Pending.pop_back_val();
    if (Current == NoIndex || !VisitedCallees.insert(Current).second)
      continue;
    for (unsigned Index : Code.nodesOf(Current)) {
      addQueriesFor(Code.node(Index));
      if (Code.node(Index).isCall())
        Pending.push_back(Code.node(Index).Operand);
    }
  }
}

void QueryCollector::addPathsThrough(const PathSummaries &Summaries,
                                     const UnitResult &Unit, unsigned Callee) {
  addDefinition(Unit, Callee);
  if (unsigned Target = Code.Linked.targetOf(Unit, Callee); Target != NoIndex)
    OriginsBySummaries[&Summaries].push_back({Code.entryOf(Target), 0});
}

void QueryCollector::addCalleesOf(llvm::ArrayRef<unsigned> Nodes) {
  for (unsigned Index : Nodes)
    if (Code.node(Index).isCall())
      NamedCalls.push_back(Index);
}

void QueryCollector::addCallersAndCallees(llvm::ArrayRef<unsigned> Functions) {
  llvm::SmallVector<unsigned> Pending(Functions);
  while (!Pending.empty()) {
    unsigned Current = Pending.pop_back_val();
    if (!VisitedCallers.insert(Current).second)
      continue;
    addCallers(Current);
    addReachableFrom(Current);
    for (unsigned Call : Code.callsOf(Current))
      if (!Calls.isShadowed(Code.node(Call).Function))
        Pending.push_back(Code.node(Call).Function);
  }
}

void QueryCollector::addAllCallers(llvm::ArrayRef<unsigned> Functions) {
  llvm::SmallVector<unsigned> Pending(Functions);
  while (!Pending.empty()) {
    unsigned Current = Pending.pop_back_val();
    const FunctionFacts *Facts = Code.function(Current).Facts;
    // No caller can rule out more than teardown does.
    if (!VisitedAncestors.insert(Current).second ||
        (Facts && Facts->Constraints & Teardown))
      continue;
    addCallers(Current);
    for (unsigned Call : Code.callsOf(Current))
      Pending.push_back(Code.node(Call).Function);
  }
}

} // namespace cutidy
