// Approximates name lookup after the parse, when Sema's scopes are gone. The
// interpreter uses it to resolve the names in a macro that has no AST.
#pragma once

#include "checks/analysis/errorchecks/TokenSpellings.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/SmallVector.h"

namespace cutidy {

using Declarations = llvm::SmallVector<const clang::NamedDecl *, 2>;

/// Looks in \p Scope, its bases and the namespaces that it uses.
Declarations membersOf(const clang::DeclContext &Scope, llvm::StringRef Name);

/// Looks up a plain or qualified name from \p Scope outwards. Local variables
/// are not found. For a template, it returns the templated declaration.
Declarations lookUp(TokenSpellings Name, const clang::DeclContext &Scope);

/// Returns the type that \p Name spells, or null if it is not known. Qualifiers
/// and references are dropped, and every pointer becomes `void *`.
clang::QualType typeNamed(TokenSpellings Name, const clang::DeclContext &Scope);

} // namespace cutidy
