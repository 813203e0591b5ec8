// What a name means at a place, once the parser has gone.
#pragma once

#include "checks/analysis/errorchecks/TokenSpellings.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/SmallVector.h"

namespace cutidy {

using Declarations = llvm::SmallVector<const clang::NamedDecl *, 2>;

/// Looks up a plain or qualified name from \p Scope outwards. Local variables
/// are not found. A template gives the declaration that it is a template of.
Declarations lookUp(TokenSpellings Name, const clang::DeclContext &Scope);

/// The type that \p Name spells, without qualifiers; null if it is not known.
clang::QualType typeNamed(TokenSpellings Name, const clang::DeclContext &Scope);

} // namespace cutidy
