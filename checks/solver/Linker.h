// Finds, for each call of each unit, the functions that it can run.
#pragma once

#include "checks/model/UnitResult.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include <map>
#include <unordered_map>
#include <vector>

namespace cutidy {

/// Stands for no routine, and for no node.
constexpr unsigned NoIndex = ~0U;

/// A function of a unit, or a dispatcher that runs one of several routines.
struct LinkedFunction {
  /// Both are null for a dispatcher.
  const UnitResult *Unit = nullptr;
  const FunctionFacts *Facts = nullptr;
  /// Of a dispatcher. Nowhere stands for a function that no unit defines.
  std::vector<unsigned> Choices;
  bool IsAddressTaken = false;
};

class Linker {
public:
  explicit Linker(llvm::ArrayRef<const UnitResult *> Given);

  /// In an order that does not depend on the one given.
  llvm::ArrayRef<const UnitResult *> units() const { return Units; }
  llvm::ArrayRef<LinkedFunction> functions() const { return Functions; }

  unsigned functionOf(const UnitResult &Unit, unsigned Function) const {
    return Links.at(&Unit).FirstFunction + Function;
  }
  /// \p Callee is an index in UnitFacts::Callees.
  unsigned targetOf(const UnitResult &Unit, unsigned Callee) const {
    return Links.at(&Unit).Targets[Callee];
  }
  /// A database can hold many programs that use one name. The definitions
  /// nearest to \p Caller in the tree are taken to be its own.
  std::vector<unsigned> definitionsOf(uint64_t Id,
                                      const UnitResult &Caller) const;

private:
  unsigned resolve(const UnitResult &Unit, const Callee &Called);
  unsigned addDispatcher(std::vector<unsigned> Choices);
  unsigned dispatcherFor(const Callee &Called);

  struct UnitLinks {
    unsigned FirstFunction = 0;
    std::vector<unsigned> Targets;
  };
  std::vector<const UnitResult *> Units;
  llvm::DenseMap<const UnitResult *, UnitLinks> Links;
  std::vector<LinkedFunction> Functions;
  std::unordered_map<uint64_t, std::vector<unsigned>> Definitions, Overriders;
  std::map<std::pair<CalleeKind, uint64_t>, unsigned> Dispatchers;
};

} // namespace cutidy
