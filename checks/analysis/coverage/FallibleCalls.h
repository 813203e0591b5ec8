// Decides from a name alone whether a call can fail. This serves code that has
// no AST, because of a parse error or because the preprocessor skipped it.
#pragma once

#include "checks/analysis/StatusTypes.h"
#include "clang/AST/ASTContext.h"

namespace cutidy {

/// Returns the status type of \p Lib, or null if the unit does not declare it.
clang::QualType declaredStatusOf(const Library &Lib,
                                 const clang::ASTContext &AST);

/// Whether \p Name has an explicit declaration at file scope.
bool isDeclared(llvm::StringRef Name, const clang::ASTContext &AST);

/// Whether \p Function returns a status or belongs to the legacy API.
bool canFail(const clang::FunctionDecl &Function, const StatusTypes &Statuses);

/// Whether `Name(...)` is a library call that can fail. This goes by the
/// declaration at file scope or, if there is none, by the name.
bool namesFallibleCall(llvm::StringRef Name, const clang::ASTContext &AST,
                       const StatusTypes &Statuses);

} // namespace cutidy
