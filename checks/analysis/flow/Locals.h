#pragma once

#include "checks/analysis/FunctionBody.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include <optional>

namespace cutidy {

/// The local variables of a function whose every use is in sight.
class Locals {
public:
  explicit Locals(const FunctionBody &Body);

  /// False if a pointer, a reference or a lambda can reach it.
  bool isPrivate(const clang::VarDecl &Local) const {
    return !Aliased.contains(&Local);
  }

  /// The number of a private local that is given a status.
  std::optional<unsigned> statusNumberOf(const clang::VarDecl *Local) const;

  /// The calls whose status a declaration or an assignment stores.
  llvm::ArrayRef<const StatusCall *>
  storedBy(const clang::Stmt &Store, const clang::VarDecl &Local) const;

private:
  /// A declaration goes by its variable alone, as Clang's CFG makes up
  /// statements for `int a, b;`.
  using StoreKey = std::pair<const clang::Stmt *, const clang::VarDecl *>;
  static StoreKey keyOf(const clang::Stmt &Store, const clang::VarDecl &Local);

  llvm::DenseSet<const clang::VarDecl *> Aliased;
  llvm::DenseMap<const clang::VarDecl *, unsigned> Numbers;
  llvm::DenseMap<StoreKey, llvm::SmallVector<const StatusCall *, 1>> Stores;
};

} // namespace cutidy
