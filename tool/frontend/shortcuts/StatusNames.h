// Finds the names through which code can get a status without spelling any name
// of a GPU library. Skipped code is judged by the names in it alone.
#pragma once

#include "checks/analysis/UnitContext.h"

namespace cutidy {

struct StatusNames {
  using Set = llvm::DenseSet<const clang::IdentifierInfo *>;

  explicit StatusNames(const UnitContext &Unit);

  /// The functions, and the variables and fields that point to functions, which
  /// return a status. Those of the toolkit are left out.
  Set Callable;
  /// Those of them that device code can call.
  Set CallableOnDevice;
  /// The project's operators and `swap`s that are function templates. A
  /// library's template can find these without being told of them.
  std::vector<const clang::FunctionDecl *> FoundByLookup;

  /// Returns one of FoundByLookup that may make a status call which only an
  /// instantiation would show, or null.
  const clang::FunctionDecl *
  templateNeedingInstances(const UnitContext &Unit) const;

private:
  void collect(const clang::Decl &Declared, const UnitContext &Unit);
};

} // namespace cutidy
