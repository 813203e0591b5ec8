#include "checks/solver/Linker.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include <set>

namespace cutidy {

Linker::Linker(llvm::ArrayRef<const UnitResult *> AllUnits) : Units(AllUnits) {
  llvm::stable_sort(Units, [](const UnitResult *A, const UnitResult *B) {
    return A->File < B->File;
  });
  for (const UnitResult *Unit : Units) {
    Links[Unit].FirstFunction = Functions.size();
    for (const FunctionFacts &Function : Unit->Facts.Functions) {
      if (Function.Self.Id)
        Definitions[Function.Self.Id].push_back(Functions.size());
      for (uint64_t Method : Function.Implements)
        Overriders[Method].push_back(Functions.size());
      Functions.push_back({Unit, &Function});
    }
  }

  for (const UnitResult *Unit : Units)
    for (const Callee &Called : Unit->Facts.Callees)
      Links[Unit].Targets.push_back(resolve(*Unit, Called));

  for (const UnitResult *Unit : Units)
    for (const TakenAddress &Taken : Unit->Facts.TakenAddresses) {
      unsigned Target = targetOf(*Unit, Taken.Callee);
      if (Target != NoIndex)
        Functions[Target].IsAddressTaken = true;
      if (auto Calls = Dispatchers.find({CalleeKind::Pointer, Taken.Type});
          Calls != Dispatchers.end())
        Functions[Calls->second].Targets.push_back(Target);
    }
}

unsigned Linker::resolve(const UnitResult &Unit, const Callee &Called) {
  if (Called.Kind == CalleeKind::Local)
    return functionOf(Unit, Called.Function);
  if (Called.Kind != CalleeKind::External)
    return dispatcherFor(Called);
  std::vector<unsigned> Found = definitionsOf(Called.Target.Id, Unit);
  if (Found.size() > 1)
    return addDispatcher(std::move(Found));
  return Found.empty() ? NoIndex : Found.front();
}

unsigned Linker::addDispatcher(std::vector<unsigned> Targets) {
  Functions.push_back({.Targets = std::move(Targets)});
  return Functions.size() - 1;
}

unsigned Linker::dispatcherFor(const Callee &Called) {
  auto [Entry, IsNew] =
      Dispatchers.try_emplace({Called.Kind, Called.Target.Id});
  if (IsNew)
    Entry->second = addDispatcher(Called.Kind == CalleeKind::Virtual
                                      ? Overriders[Called.Target.Id]
                                      : std::vector<unsigned>());
  return Entry->second;
}

static size_t sharedFolders(llvm::StringRef A, llvm::StringRef B) {
  const char *End = std::mismatch(A.begin(), A.end(), B.begin(), B.end()).first;
  return std::count(A.begin(), End, '/');
}

std::vector<unsigned> Linker::definitionsOf(uint64_t Id,
                                            const UnitResult &Caller) const {
  auto Found = Definitions.find(Id);
  if (Found == Definitions.end())
    return {};
  std::vector<unsigned> Nearest;
  std::set<Location> SeenBodies;
  size_t MostShared = 0;
  for (unsigned Index : Found->second) {
    const LinkedFunction &Defined = Functions[Index];
    size_t Shared = sharedFolders(Defined.Unit->File, Caller.File);
    if (Shared > MostShared) {
      MostShared = Shared;
      Nearest.clear();
      SeenBodies.clear();
    }
    // Of the copies of an inline function, one will do.
    if (Shared == MostShared && SeenBodies.insert(Defined.Facts->Where).second)
      Nearest.push_back(Index);
  }
  return Nearest;
}

} // namespace cutidy
