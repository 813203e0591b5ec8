// Follows function pointers into and out of fields, as in a C table of
// operations. A call through `ops->open` then leads only to what was stored in
// `open`, and not to every function of that type.
#pragma once

#include "clang/AST/Expr.h"
#include "llvm/ADT/DenseMap.h"
#include <vector>

namespace cutidy {

/// Returns the field that \p Value names, if that is a function pointer.
const clang::FieldDecl *pointerFieldIn(const clang::Expr &Value);

/// Maps a value, without any `&`, to the field that it is stored in.
using StoredPointers =
    llvm::SmallDenseMap<const clang::Stmt *, const clang::FieldDecl *>;

/// Adds what \p S stores, if it is an assignment or an initializer list.
void addStoredPointers(const clang::Stmt &S, StoredPointers &To);

/// Returns the fields with which \p Statements do more than to call, test or
/// set them. \p Statements must be in pre-order.
std::vector<const clang::FieldDecl *>
fieldsCopiedIn(llvm::ArrayRef<const clang::Stmt *> Statements);

} // namespace cutidy
