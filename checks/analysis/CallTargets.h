// Which of the project's functions a statement runs, and which it lets escape.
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
  const clang::FunctionType *Signature = nullptr;
  bool IsVirtual = false;
};

/// One of the targets runs.
struct CallTargets {
  llvm::SmallVector<CallTarget, 1> Any;
  /// Or none, as when std::for_each has an empty range.
  bool MayBeSkipped = false;
};

/// For a call, construction or `delete`. A function of a library is no target,
/// but a callable that an algorithm is given is one.
CallTargets targetsOf(const clang::Stmt &S, const UnitContext &Unit);

/// The lambdas that a call names or is given, if a parse error or a template's
/// parameters leave open what it does. They are taken to run there.
CallTargets lambdasOfOpenCall(const clang::Stmt &S, const UnitContext &Unit);

/// What runs when an object of \p Type ends.
CallTargets destructorOf(clang::QualType Type, const UnitContext &Unit);

struct EscapedFunction {
  const clang::FunctionDecl *Function = nullptr;
  bool StartsThread = false;
};

/// The functions and lambdas that \p Statements, in pre-order, turn into
/// pointers or hand to a library to keep.
std::vector<EscapedFunction>
escapesIn(llvm::ArrayRef<const clang::Stmt *> Statements,
          const UnitContext &Unit);

} // namespace cutidy
