// Looks up declared functions in the platform's table of roles.
#pragma once

#include "checks/model/FunctionFacts.h"
#include "checks/platform/Functions.h"
#include "clang/AST/Decl.h"
#include <optional>

namespace cutidy {

/// Returns Ordinary if \p Function is null, as for a call through a pointer.
Role roleOf(const clang::FunctionDecl *Function);

/// Whether a call to \p Function exits, aborts or throws instead of returning.
/// \p LastArgument is the value of its last argument, if that is a constant.
bool neverReturns(const clang::FunctionDecl &Function,
                  std::optional<int64_t> LastArgument);

/// Tells how \p Function, which never returns, ends instead.
StopKind stopKindOf(const clang::FunctionDecl &Function);

/// Returns the outermost namespace around \p Declared, or "" if there is none.
llvm::StringRef outermostNamespaceOf(const clang::Decl &Declared);

} // namespace cutidy
