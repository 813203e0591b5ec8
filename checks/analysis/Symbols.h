// Names for functions and function types that agree between units, also between
// C, C++ and CUDA.
#pragma once

#include "checks/model/FunctionFacts.h"
#include "clang/AST/Decl.h"

namespace cutidy {

Symbol symbolOf(const clang::FunctionDecl &Function);

/// Ignores noexcept, and references and qualifiers on parameters, as
/// std::function does.
uint64_t signatureOf(const clang::FunctionType &Type,
                     const clang::ASTContext &AST);

/// Whether code that calls \p Function has to contain its name.
bool isCalledByName(const clang::FunctionDecl &Function);

} // namespace cutidy
