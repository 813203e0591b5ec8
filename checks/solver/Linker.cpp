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
      for (uint64_t Id : Function.MergedIds)
        Definitions[Id].push_back(Functions.size());
      if (Function.IdInC)
        DefinitionsInC[Function.IdInC].push_back(Functions.size());
      for (uint64_t Method : Function.Implements)
        if (!Unit->Role.isOutsideBuild())
          Overriders[Method].push_back(Functions.size());
      Functions.push_back({Unit, &Function});
    }
  }

  for (const UnitResult *Unit : Units)
    for (const Callee &Called : Unit->Facts.Callees)
      Links[Unit].Targets.push_back(resolve(*Unit, Called));

  std::set<uint64_t> Copied;
  for (const UnitResult *Unit : Units)
    if (!Unit->Role.isOutsideBuild())
      Copied.insert(Unit->Facts.CopiedFields.begin(),
                    Unit->Facts.CopiedFields.end());
  for (const UnitResult *Unit : Units)
    for (const TakenAddress &Taken : Unit->Facts.TakenAddresses)
      addTakenAddress(*Unit, Taken, Copied.contains(Taken.Holder));
}

/// Makes the function a target of the indirect calls that can run it.
void Linker::addTakenAddress(const UnitResult &Unit, const TakenAddress &Taken,
                             bool IsCopied) {
  auto Mark = [&](unsigned Function) {
    Functions[Function].IsAddressTaken = true;
    if (Unit.Role.isOutsideBuild())
      return;
    if (IsCopied || Taken.Field.empty())
      Functions[Function].IsInAnyPointer = true;
    else
      Functions[Function].Fields.emplace_back(Taken.Field);
  };
  unsigned Target = targetOf(Unit, Taken.Callee);
  if (Target != NoIndex) {
    Mark(Target);
    llvm::for_each(Functions[Target].Targets, Mark);
  }
  if (Unit.Role.isOutsideBuild())
    return;
  uint64_t First = IsCopied ? 0 : Taken.Holder;
  uint64_t Last = First ? First : UINT64_MAX;
  for (const auto &[Key, Dispatcher] :
       llvm::make_range(Dispatchers.lower_bound(
                            {CalleeKind::Pointer, Taken.Type, First, false}),
                        Dispatchers.upper_bound(
                            {CalleeKind::Pointer, Taken.Type, Last, true})))
    if (!Taken.IsFunctor || !std::get<bool>(Key))
      Functions[Dispatcher].Targets.push_back(Target);
}

unsigned Linker::resolve(const UnitResult &Unit, const Callee &Called) {
  if (Called.Kind == CalleeKind::Local)
    return functionOf(Unit, Called.Function);
  if (Called.Kind == CalleeKind::TakesLastError ||
      Called.Kind == CalleeKind::PeeksLastError) {
    Functions.push_back({.EntryStep = Called.Kind == CalleeKind::TakesLastError
                                          ? Step::Read
                                          : Step::Peek});
    return Functions.size() - 1;
  }
  if (Called.Kind != CalleeKind::External)
    return Unit.Role.isOutsideBuild() ? NoIndex : dispatcherFor(Called);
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
  auto [Entry, IsNew] = Dispatchers.try_emplace(
      {Called.Kind, Called.Target.Id, Called.Holder, Called.IsPlainPointer});
  if (IsNew) {
    Entry->second = addDispatcher(Called.Kind == CalleeKind::Virtual
                                      ? Overriders[Called.Target.Id]
                                      : std::vector<unsigned>());
    Functions.back().IsIndirect = true;
  }
  return Entry->second;
}

static size_t sharedFolders(llvm::StringRef A, llvm::StringRef B) {
  const char *End = std::mismatch(A.begin(), A.end(), B.begin(), B.end()).first;
  return std::count(A.begin(), End, '/');
}

std::vector<unsigned> Linker::definitionsOf(uint64_t Id,
                                            const UnitResult &Caller) const {
  // A program that links has a definition, so one with the wrong linkage is it.
  const auto &Known = Definitions.contains(Id) ? Definitions : DefinitionsInC;
  auto Found = Known.find(Id);
  if (Found == Known.end())
    return {};
  std::vector<unsigned> Nearest;
  std::set<Location> SeenBodies;
  std::pair<bool, size_t> MostShared;
  for (unsigned Index : Found->second) {
    const LinkedFunction &Defined = Functions[Index];
    std::pair Shared(
        !(Caller.Role.isInBuild() && Defined.Unit->Role.isOutsideBuild()),
        sharedFolders(Defined.Unit->File, Caller.File));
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
