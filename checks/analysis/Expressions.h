// Small helpers that unwrap or evaluate a single expression or statement.
#pragma once

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/AST/ParentMap.h"
#include <optional>

namespace cutidy {

/// Returns "" if \p Named is null, or has no identifier, as an operator has
/// not.
llvm::StringRef plainNameOf(const clang::NamedDecl *Named);

/// Returns the template that \p Function was instantiated from, or else itself.
const clang::FunctionDecl *patternOf(const clang::FunctionDecl &Function);

/// Returns \p Value without parentheses, casts, the left side of a comma, and
/// hints such as __builtin_expect.
const clang::Expr &coreOf(const clang::Expr &Value);

/// Returns \p Value if it is an assignment, compound or not, and else null.
const clang::BinaryOperator *asAssignment(const clang::Expr &Value);

/// Returns the value of an integer or enum constant expression.
std::optional<int64_t> constantOf(const clang::Expr &Value,
                                  const clang::ASTContext &AST);

/// Returns \p Node with the parentheses and the implicit nodes around it.
const clang::Stmt &withWrappers(const clang::Stmt &Node,
                                const clang::ParentMap &Parents);

/// Returns the statement with which \p Branch ends, inside any braces. It is
/// null if \p Branch is null or empty.
const clang::Stmt *lastStatementOf(const clang::Stmt *Branch);

/// An `if` together with the `else if`s that follow it.
struct IfChain {
  const clang::IfStmt *First = nullptr;
  /// The last one is that of the final `else`, and is null if there is none.
  llvm::SmallVector<const clang::Stmt *> Branches;
};

/// Returns the chain that \p Branch belongs to, if its parent is an `if`.
std::optional<IfChain> ifChainAround(const clang::Stmt &Branch,
                                     const clang::ParentMap &Parents);

} // namespace cutidy
