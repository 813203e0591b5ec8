// Gives one interface to calls and kernel launches, whether they are resolved,
// depend on template parameters, or survive only as a RecoveryExpr.
#pragma once

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/SmallVector.h"
#include <string>

namespace cutidy {

/// Whether \p S is a CallExpr, or a RecoveryExpr that was written as a call. A
/// kernel launch does not count.
bool isCall(const clang::Stmt &S, const clang::ASTContext &AST);
/// Whether \p S is a kernel launch, or a RecoveryExpr that was written as one.
bool isLaunch(const clang::Stmt &S, const clang::ASTContext &AST);

/// Returns the functions that \p Call may name: one if it is resolved, the
/// overloads if it is not, and none if it goes through a pointer.
llvm::SmallVector<const clang::FunctionDecl *, 1>
candidatesOf(const clang::Expr &Call);

/// Returns the arguments that correspond to the callee's parameters. This
/// leaves out the object of a member operator.
llvm::ArrayRef<const clang::Expr *> argumentsOf(const clang::Expr &Call);

/// Whether \p S is a call that exits, aborts or throws instead of returning.
bool isCallThatNeverReturns(const clang::Stmt &S, const clang::ASTContext &AST);

/// Whether \p Call may run an overrider of the method that it names.
bool isVirtualCall(const clang::Expr &Call);

/// Returns the callee's name as the user wrote it: cublasCreate, not
/// cublasCreate_v2.
std::string calleeName(const clang::Expr &Call, const clang::ASTContext &AST);

} // namespace cutidy
