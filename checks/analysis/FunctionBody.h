#pragma once

#include "checks/analysis/FunctionRoles.h"
#include "checks/analysis/StatusUse.h"
#include "checks/analysis/UnitContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ParentMap.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallPtrSet.h"
#include <vector>

namespace cutidy {

/// A call whose result is a status.
struct StatusCall {
  /// A CallExpr, or the RecoveryExpr that a parse error left of one.
  const clang::Expr *Call = nullptr;
  /// Null for a call through a pointer; in a template, the first candidate.
  const clang::FunctionDecl *Callee = nullptr;
  const Library *From = nullptr;
  Role Does = Role::Ordinary;
  StatusUse Use;
  /// It is one of the copies of an argument that a macro evaluates twice.
  bool IsRepeated = false;
  /// For the first such copy: the one that can follow it.
  const clang::Expr *Repetition = nullptr;
};

/// The children of \p S that run with it: no operand of sizeof, no body of a
/// lambda, no discarded branch.
llvm::SmallVector<const clang::Stmt *, 4>
evaluatedChildren(const clang::Stmt &S, const clang::ASTContext &AST);

/// \p Root and all that runs with it, in pre-order.
std::vector<const clang::Stmt *>
evaluatedStatements(const clang::Stmt &Root, const clang::ASTContext &AST);

/// The evaluated code of one function, without that of the lambdas in it. A
/// template has a body for its text and one for each instantiation.
class FunctionBody {
public:
  FunctionBody(const UnitContext &Unit, const clang::FunctionDecl &Function);

  const UnitContext &Unit;
  const clang::FunctionDecl &Function;

  /// Each list is in source order.
  std::vector<const clang::Stmt *> Statements;
  std::vector<StatusCall> StatusCalls;
  /// CUDAKernelCallExprs, or what a parse error left of them.
  std::vector<const clang::Expr *> Launches;
  std::vector<const clang::Expr *> LegacyCalls;
  /// The locals of any type that are given a status; for parameters, by a call
  /// in this unit.
  llvm::SmallPtrSet<const clang::VarDecl *, 2> StatusHolders;

  const clang::ParentMap &parents() const;
  /// Null unless \p S is one of StatusCalls.
  const StatusCall *statusCallAt(const clang::Stmt *S) const;
  /// What is ever assigned to a local, its initializer included.
  llvm::ArrayRef<const clang::Expr *>
  valuesOf(const clang::VarDecl &Local) const;

private:
  void classify(const clang::Stmt &S);

  mutable std::unique_ptr<clang::ParentMap> Parents;
  /// Clang turns each `<<<>>>` into a call that nobody wrote.
  llvm::SmallPtrSet<const clang::Stmt *, 4> LaunchConfigurations;
  llvm::DenseMap<const clang::Stmt *, unsigned> StatusCallIndex;
  llvm::DenseMap<const clang::VarDecl *,
                 llvm::SmallVector<const clang::Expr *, 2>>
      Values;
};

} // namespace cutidy
