// Finds the local variables whose stored statuses the flow graph can track, and
// numbers them for the steps that store and load them.
#pragma once

#include "checks/analysis/FunctionBody.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include <optional>

namespace cutidy {

/// Tracks a local only if every access to it names it, so that none is missed.
class Locals {
public:
  explicit Locals(const FunctionBody &Body);

  /// Whether no pointer, reference or lambda can reach \p Local.
  bool isUnaliased(const clang::VarDecl &Local) const {
    return !Aliased.contains(&Local);
  }

  /// Returns nothing unless \p Local is unaliased and stores the status of a
  /// call.
  std::optional<unsigned> statusNumberOf(const clang::VarDecl *Local) const;

  /// Returns the calls whose status the declaration or assignment \p Store puts
  /// in \p Local.
  llvm::ArrayRef<const StatusCall *>
  storedBy(const clang::Stmt &Store, const clang::VarDecl &Local) const;

private:
  /// The key of a declaration has a null statement, because Clang's CFG
  /// synthesizes new DeclStmts for `int a, b;`.
  using StoreKey = std::pair<const clang::Stmt *, const clang::VarDecl *>;
  static StoreKey keyOf(const clang::Stmt &Store, const clang::VarDecl &Local);

  llvm::DenseSet<const clang::VarDecl *> Aliased;
  llvm::DenseMap<const clang::VarDecl *, unsigned> Numbers;
  llvm::DenseMap<StoreKey, llvm::SmallVector<const StatusCall *, 1>> Stores;
};

} // namespace cutidy
