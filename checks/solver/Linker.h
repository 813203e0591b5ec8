// Numbers the functions of all units, and resolves each call to the functions
// that it can run.
#pragma once

#include "checks/model/UnitResult.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include <map>
#include <unordered_map>
#include <vector>

namespace cutidy {

/// The index that means "no function" or "no node".
constexpr unsigned NoIndex = ~0U;

/// A function of a unit, or else a dispatcher. A dispatcher is an artificial
/// function that calls any one of several targets. It stands for a virtual
/// call, an indirect call, or a name with several definitions.
struct LinkedFunction {
  /// Both are null for a dispatcher.
  const UnitResult *Unit = nullptr;
  const FunctionFacts *Facts = nullptr;
  /// The functions that a dispatcher can call. NoIndex stands for one that no
  /// unit defines.
  std::vector<unsigned> Targets;
  /// Whether it is the dispatcher of a virtual call or a call by pointer.
  bool IsIndirect = false;
  bool IsAddressTaken = false;
  /// Where the build's units put its address: anywhere, or only in the fields
  /// of these names.
  bool IsInAnyPointer = false;
  std::vector<llvm::StringRef> Fields;
  /// What a dispatcher does first. One with no targets and a Read here stands
  /// for the function that returns the last error.
  Step EntryStep = Step::Pass;
};

class Linker {
public:
  explicit Linker(llvm::ArrayRef<const UnitResult *> AllUnits);

  /// Returns the units sorted by file, so that the order given does not matter.
  llvm::ArrayRef<const UnitResult *> units() const { return Units; }
  llvm::ArrayRef<LinkedFunction> functions() const { return Functions; }

  unsigned functionOf(const UnitResult &Unit, unsigned Function) const {
    return Links.at(&Unit).FirstFunction + Function;
  }
  /// Returns the function that a call runs, or NoIndex if no unit defines it.
  /// \p Callee is an index in UnitFacts::Callees.
  unsigned targetOf(const UnitResult &Unit, unsigned Callee) const {
    return Links.at(&Unit).Targets[Callee];
  }
  /// Returns the definitions of \p Id that \p Caller is likely to be linked
  /// with. A compile database can hold many programs that define the same name,
  /// so those nearest to \p Caller in the directory tree are chosen.
  std::vector<unsigned> definitionsOf(uint64_t Id,
                                      const UnitResult &Caller) const;

private:
  unsigned resolve(const UnitResult &Unit, const Callee &Called);
  void addTakenAddress(const UnitResult &Unit, const TakenAddress &Taken,
                       bool IsCopied);
  unsigned addDispatcher(std::vector<unsigned> Targets);
  unsigned dispatcherFor(const Callee &Called);

  struct UnitLinks {
    unsigned FirstFunction = 0;
    std::vector<unsigned> Targets;
  };
  std::vector<const UnitResult *> Units;
  llvm::DenseMap<const UnitResult *, UnitLinks> Links;
  std::vector<LinkedFunction> Functions;
  std::unordered_map<uint64_t, std::vector<unsigned>> Definitions,
      DefinitionsInC, Overriders;
  /// The key is a Callee's Kind, Target, Holder and IsPlainPointer.
  std::map<std::tuple<CalleeKind, uint64_t, uint64_t, bool>, unsigned>
      Dispatchers;
};

} // namespace cutidy
