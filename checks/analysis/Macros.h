// Traces a token back through the macro expansions that produced it.
#pragma once

#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/SmallVector.h"

namespace cutidy {

/// One substitution of a token for a macro's parameter.
struct MacroArgument {
  llvm::StringRef Macro;
  /// The use of the parameter in the macro's body. Its spelling is in the
  /// #define.
  clang::SourceLocation Parameter;
};

/// Returns the name of the macro in whose body the token at \p Loc is written.
llvm::StringRef macroContaining(clang::SourceLocation Loc,
                                const clang::ASTContext &AST);

/// Returns the macros to which the token at \p Loc was passed as an argument,
/// starting with the last substitution.
llvm::SmallVector<MacroArgument, 2>
macrosReceiving(clang::SourceLocation Loc, const clang::ASTContext &AST);

/// Whether the token is in the argument of `assert`, at any depth of macros.
bool isInAssert(clang::SourceLocation Loc, const clang::ASTContext &AST);
/// Whether the token is part of the definition of `assert`.
bool isAssertItself(clang::SourceLocation Loc, const clang::ASTContext &AST);

} // namespace cutidy
