// One view of calls, whether resolved, dependent or broken by a parse error.
#pragma once

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/SmallVector.h"
#include <string>

namespace cutidy {

/// A CallExpr, or a RecoveryExpr that stands for one.
bool isCall(const clang::Stmt &S, const clang::ASTContext &AST);
bool isLaunch(const clang::Stmt &S, const clang::ASTContext &AST);

/// The functions that \p Call may name: one if it is resolved, the overloads if
/// it is not, none if it goes through a pointer.
llvm::SmallVector<const clang::FunctionDecl *, 1>
candidatesOf(const clang::Expr &Call);

/// The arguments in the order of the callee's parameters, so without the object
/// of a member operator.
llvm::ArrayRef<const clang::Expr *> argumentsOf(const clang::Expr &Call);

/// Whether \p S is a call that exits, aborts or throws instead of returning.
bool isCallThatNeverReturns(const clang::Stmt &S, const clang::ASTContext &AST);

/// Whether \p Call may run an overrider of the method that it names.
bool isVirtualCall(const clang::Expr &Call);

/// The function called, as the user wrote it: cublasCreate, not
/// cublasCreate_v2.
std::string calleeName(const clang::Expr &Call, const clang::ASTContext &AST);

} // namespace cutidy
