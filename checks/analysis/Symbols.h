// Gives functions and function types identifiers that are the same in every
// unit, whether it is C, C++ or CUDA. The solver links calls by them.
#pragma once

#include "checks/model/FunctionFacts.h"
#include "clang/AST/Decl.h"

namespace cutidy {

Symbol symbolOf(const clang::FunctionDecl &Function);

/// Returns the Id that \p Function would have with C linkage, or 0 if it has
/// that already or cannot have it.
uint64_t idInC(const clang::FunctionDecl &Function);

/// Returns a hash of \p Type. Like std::function, it ignores noexcept, and
/// references and qualifiers on parameters.
uint64_t signatureOf(const clang::FunctionType &Type,
                     const clang::ASTContext &AST);

/// Returns a number that identifies \p Holder, a parameter or a field, or 0 if
/// it is null. Fields of one name count as one.
uint64_t idOf(const clang::ValueDecl *Holder);

/// Whether code that calls \p Function has to contain its name.
bool isCalledByName(const clang::FunctionDecl &Function);

} // namespace cutidy
