// Lists the statements, kernel launches and status calls of one function, so
// that the checks need not walk the AST themselves. UnitAnalysis keeps one for
// each function. Code that has only a UnitContext builds its own.
#pragma once

#include "checks/analysis/FunctionRoles.h"
#include "checks/analysis/StatusUse.h"
#include "checks/analysis/UnitContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ParentMap.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallPtrSet.h"
#include <memory>
#include <vector>

namespace cutidy {

/// A call whose result is a status.
struct StatusCall {
  /// A CallExpr, or the RecoveryExpr that a parse error left in its place.
  const clang::Expr *Call = nullptr;
  /// Null for a call through a pointer. For an unresolved call, this is the
  /// first candidate.
  const clang::FunctionDecl *Callee = nullptr;
  /// The library whose status type the call returns.
  const Library *Lib = nullptr;
  Role CalleeRole = Role::Ordinary;
  StatusUse Use;
  /// Whether this is one of the copies of a macro argument that the macro
  /// evaluates twice.
  bool IsRepeated = false;
  /// In the first of those copies, the copy that can run after it.
  const clang::Expr *Repetition = nullptr;

  bool readsLastError() const { return cutidy::readsLastError(CalleeRole); }
};

/// Returns the children of \p S that can be evaluated with it. This leaves out
/// unevaluated operands, lambda bodies and discarded `if constexpr` branches.
llvm::SmallVector<const clang::Stmt *, 4>
evaluatedChildren(const clang::Stmt &S, const clang::ASTContext &AST);

/// Returns \p Root and its evaluated descendants, in pre-order.
std::vector<const clang::Stmt *>
evaluatedStatements(const clang::Stmt &Root, const clang::ASTContext &AST);

/// Whether one of those names \p Variable.
bool mentions(const clang::Stmt &Root, const clang::VarDecl &Variable,
              const clang::ASTContext &AST);

/// The evaluated code of one function, without the bodies of its lambdas. A
/// template has one FunctionBody for its pattern and one for each
/// instantiation.
class FunctionBody {
public:
  FunctionBody(const UnitContext &Unit, const clang::FunctionDecl &Function);

  const UnitContext &Unit;
  const clang::FunctionDecl &Function;

  /// The evaluated statements in pre-order. The lists below have the same
  /// order.
  std::vector<const clang::Stmt *> Statements;
  std::vector<StatusCall> StatusCalls;
  /// CUDAKernelCallExprs, the RecoveryExprs that parse errors left of them, and
  /// calls to a function that launches.
  std::vector<const clang::Expr *> Launches;
  /// The calls to the legacy API, which return no status.
  std::vector<const clang::Expr *> LegacyCalls;
  /// The locals, of any type, that are assigned a status, and the integer
  /// parameters to which a call in this unit passes one.
  llvm::SmallPtrSet<const clang::VarDecl *, 2> StatusHolders;

  /// A cache for isLostWhenDropped(): the statements after the run of runtime
  /// calls that a statement is part of.
  mutable llvm::DenseMap<const clang::Stmt *, llvm::ArrayRef<clang::Stmt *>>
      AfterRun;

  const clang::ParentMap &parents() const;

  /// Returns a location that a template shares with all its instantiations.
  clang::SourceLocation location() const {
    return Function.getBody()->getBeginLoc();
  }
  /// Whether it has an `assert`.
  bool asserts() const;
  /// Returns the places that name \p Variable, in source order.
  llvm::ArrayRef<const clang::DeclRefExpr *>
  mentionsOf(const clang::VarDecl &Variable) const;
  /// Returns the first of them that comes after the start of \p S, or null.
  const clang::DeclRefExpr *mentionAfter(const clang::VarDecl &Variable,
                                         const clang::Stmt &S) const;
  /// Returns null unless \p S is one of StatusCalls.
  const StatusCall *statusCallAt(const clang::Stmt *S) const;
  /// Returns every value that is assigned to \p Local, including its
  /// initializer.
  llvm::ArrayRef<const clang::Expr *>
  valuesOf(const clang::VarDecl &Local) const;

private:
  void classify(const clang::Stmt &S);

  mutable std::unique_ptr<clang::ParentMap> Parents;
  mutable std::optional<bool> Asserts;
  /// It is filled on first use.
  mutable llvm::DenseMap<const clang::Decl *,
                         llvm::SmallVector<const clang::DeclRefExpr *, 2>>
      Mentions;
  /// Has the index of each of Statements. It is filled on first use too.
  mutable llvm::DenseMap<const clang::Stmt *, size_t> Positions;
  /// The implicit calls that Clang generates for `<<<...>>>`. They are not
  /// counted as status calls.
  llvm::SmallPtrSet<const clang::Stmt *, 4> LaunchConfigurations;
  llvm::DenseMap<const clang::Stmt *, unsigned> StatusCallIndex;
  llvm::DenseMap<const clang::VarDecl *,
                 llvm::SmallVector<const clang::Expr *, 2>>
      Values;
};

} // namespace cutidy
