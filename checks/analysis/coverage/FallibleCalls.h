// What a name alone says, for code that has no syntax tree.
#pragma once

#include "checks/analysis/StatusTypes.h"
#include "clang/AST/ASTContext.h"

namespace cutidy {

/// The status type of \p Of, if the unit has declared it; else null.
clang::QualType declaredStatusOf(const Library &Of,
                                 const clang::ASTContext &AST);

/// Whether \p Name has a declaration at file scope that somebody wrote.
bool isDeclared(llvm::StringRef Name, const clang::ASTContext &AST);

/// Whether calling \p Function can fail: it has a status, or is legacy cuBLAS.
bool canFail(const clang::FunctionDecl &Function, const StatusTypes &Statuses);

/// Whether `Name(...)` is a library call that can fail: by its declaration at
/// file scope, and if there is none, by its name.
bool namesFallibleCall(llvm::StringRef Name, const clang::ASTContext &AST,
                       const StatusTypes &Statuses);

} // namespace cutidy
