// Works out which of the project's functions a statement can call, and which
// functions it lets escape so that they can be called through a pointer later.
#pragma once

#include "checks/analysis/UnitContext.h"
#include "checks/model/FunctionFacts.h"
#include "clang/AST/Stmt.h"
#include "llvm/ADT/SmallVector.h"
#include <vector>

namespace cutidy {

struct CallTarget {
  /// Null for a call through a pointer.
  const clang::FunctionDecl *Function = nullptr;
  /// The type of the function, for a call through a pointer.
  const clang::FunctionType *Signature = nullptr;
  bool IsVirtual = false;
  /// The parameter or field that is called, if the pointer is one.
  const clang::ValueDecl *Holder = nullptr;
  /// Whether what is called is a plain pointer, which can hold no functor.
  bool IsPlainPointer = false;
};

/// The possible targets of one call, of which one runs.
struct CallTargets {
  llvm::SmallVector<CallTarget, 1> Candidates;
  /// Whether none of them may run, as when std::for_each has an empty range.
  bool MayBeSkipped = false;
};

/// Returns the targets of a call, a construction or a `delete`. A library
/// function is not a target, but a callable that is passed to a standard
/// algorithm is.
CallTargets targetsOf(const clang::Stmt &S, const UnitContext &Unit);

/// Returns the lambdas that are the callee or an argument of \p S, if it is a
/// type-dependent call or a RecoveryExpr. Such a call is assumed to run them.
CallTargets lambdasOfUnresolvedCall(const clang::Stmt &S,
                                    const UnitContext &Unit);

/// Returns the destructor that runs when an object of \p Type is destroyed. For
/// a std::unique_ptr, this is the destructor of the object that it owns.
CallTargets destructorOf(clang::QualType Type, const UnitContext &Unit);

struct EscapedFunction {
  const clang::FunctionDecl *Function = nullptr;
  bool StartsThread = false;
  /// The field that it is stored in, or the parameter that it is passed to if
  /// that is only ever called.
  const clang::ValueDecl *Holder = nullptr;
};

/// Returns the functions and lambdas that \p Statements convert to pointers, or
/// pass to a library that stores them. \p Statements must be in pre-order.
std::vector<EscapedFunction>
escapesIn(llvm::ArrayRef<const clang::Stmt *> Statements,
          const UnitContext &Unit);

} // namespace cutidy
