#include "checks/solver/CallerConstraints.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringMap.h"

namespace cutidy {

/// Returns what \p Outside becomes inside the regions around \p Where.
static PlaceConstraints within(const FunctionFacts *Function,
                               const Location &Where,
                               PlaceConstraints Outside) {
  if (Function)
    for (const ConstrainedRegion &Region : Function->Regions)
      if (Region.Begin <= Where && Where <= Region.End) {
        Outside.Own = (Outside.Own & ~Region.Lifts) | Region.Adds;
        Outside.Inherited &= ~Region.Lifts;
      }
  return Outside;
}

CallerConstraints::CallerConstraints(
    const Program &Code, llvm::ArrayRef<Location> Throwing,
    llvm::function_ref<bool(const UnitResult &)> IsLibrary)
    : Code(Code), Own(Code.functionCount()), Inherited(Code.functionCount()) {
  for (auto [Index, Function] : llvm::enumerate(Code.Linked.functions())) {
    if (!Function.Facts)
      continue;
    if (Function.Facts->IsShared && Function.Facts->IsCalledByName)
      ByName[Function.Facts->Self.Name].push_back(Index);
    Own[Index] = Function.Facts->Constraints |
                 Function.Unit->Facts.Constraints |
                 (IsLibrary(*Function.Unit) ? Hosted : 0);
  }
  for (const UnitResult *Unit : Code.Linked.units()) {
    auto Add = [&](unsigned Callee, ConstraintSet Constraints) {
      if (unsigned Target = Code.Linked.targetOf(*Unit, Callee);
          Target != NoIndex)
        Own[Target] |= Constraints;
    };
    for (const RegisteredFunction &Registered : Unit->Facts.Callbacks)
      Add(Registered.Callee, Registered.Constraints);
    // A binding hands its functions to the host, and never calls them.
    for (const TakenAddress &Taken : Unit->Facts.TakenAddresses)
      Add(Taken.Callee, Unit->Facts.Constraints);
  }
  forbidEscapingThrows(Throwing);
  do
    propagate();
  while (hostWholeFiles());
}

/// Whether \p Function has a `try`, from which its checks may never escape.
static bool mayCatch(const FunctionFacts *Function) {
  return Function &&
         llvm::any_of(Function->Regions, [](const ConstrainedRegion &Region) {
           return Region.Lifts & NoThrow;
         });
}

/// No exception may leave a thread's body or a function with C linkage, unless
/// the project already lets one of its checks throw out of that function.
void CallerConstraints::forbidEscapingThrows(
    llvm::ArrayRef<Location> Throwing) {
  std::vector<llvm::SmallVector<unsigned, 2>> CallersOf(Code.functionCount());
  if (!Throwing.empty())
    for (const ProgramNode &Node : Code.nodes())
      if (Node.isCall())
        for (unsigned Callee : targetsOf(Node))
          CallersOf[Callee].push_back(Node.Function);
  llvm::BitVector LetsThrow(Code.functionCount());
  llvm::SmallVector<unsigned> Pending;
  for (const Location &Function : Throwing)
    llvm::append_range(Pending, Code.functionsAt(Function));
  while (!Pending.empty()) {
    unsigned Function = Pending.pop_back_val();
    if (LetsThrow[Function] || mayCatch(Code.function(Function).Facts))
      continue;
    LetsThrow[Function] = true;
    llvm::append_range(Pending, CallersOf[Function]);
  }
  for (auto [Index, Function] : llvm::enumerate(Code.Linked.functions()))
    if (Function.Facts && Function.Facts->HasForeignCaller && !LetsThrow[Index])
      Own[Index] |= NoThrow;
}

/// A compiler error can keep a call from naming the right overload or
/// instantiation. All functions of that name then have to heed its caller.
llvm::ArrayRef<unsigned>
CallerConstraints::targetsOf(const ProgramNode &Call) const {
  if (Call.Operand != NoIndex)
    return Call.Operand;
  const UnitResult *Unit = Code.function(Call.Function).Unit;
  auto Namesakes =
      Unit && Unit->Coverage.Errors
          ? ByName.find(Unit->Facts.Callees[Call.Source->Operand].Target.Name)
          : ByName.end();
  return Namesakes == ByName.end() ? llvm::ArrayRef<unsigned>()
                                   : Namesakes->second;
}

void CallerConstraints::propagate() {
  auto Pending = llvm::to_vector(llvm::seq(Code.functionCount()));
  while (!Pending.empty()) {
    unsigned Caller = Pending.pop_back_val();
    for (unsigned Index : Code.nodesOf(Caller)) {
      const ProgramNode &Node = Code.node(Index);
      if (!Node.isCall())
        continue;
      const FunctionFacts *Facts = Code.function(Caller).Facts;
      PlaceConstraints AtCall = {Own[Caller], Inherited[Caller]};
      if (Facts && !Facts->Regions.empty())
        AtCall = within(Facts, Code.locationOf(Index), AtCall);
      for (unsigned Callee : targetsOf(Node))
        if (ConstraintSet New =
                (AtCall.Own | AtCall.Inherited) & ~Inherited[Callee]) {
          Inherited[Callee] |= New;
          Pending.push_back(Callee);
        }
    }
  }
}

bool CallerConstraints::hostWholeFiles() {
  constexpr ConstraintSet Hosting = Hosted | HostCatches;
  llvm::StringMap<ConstraintSet> OfFile;
  for (auto [Index, Function] : llvm::enumerate(Code.Linked.functions()))
    if (Function.Facts)
      OfFile[Function.Facts->Where.File] |=
          (Own[Index] | Inherited[Index]) & Hosting;
  bool HasChanged = false;
  for (auto [Index, Function] : llvm::enumerate(Code.Linked.functions())) {
    // A header may serve a program as well as a library.
    if (!Function.Facts || Function.Facts->Where.File != Function.Unit->File)
      continue;
    ConstraintSet Missing =
        OfFile[Function.Unit->File] & ~(Own[Index] | Inherited[Index]);
    Inherited[Index] |= Missing;
    HasChanged |= Missing != 0;
  }
  return HasChanged;
}

PlaceConstraints CallerConstraints::at(const CodePosition &Position) const {
  PlaceConstraints All;
  for (unsigned Index : Code.functionsAt(Position.Function)) {
    PlaceConstraints OfCopy = within(Code.function(Index).Facts, Position.Where,
                                     {Own[Index], Inherited[Index]});
    All.Own |= OfCopy.Own;
    All.Inherited |= OfCopy.Inherited;
  }
  return All;
}

} // namespace cutidy
