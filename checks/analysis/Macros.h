// Which macros a token came through.
#pragma once

#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/SmallVector.h"

namespace cutidy {

/// One step of a token into the parameter of a macro.
struct MacroArgument {
  llvm::StringRef Macro;
  /// The use of the parameter in the macro's body. Its spelling is in the
  /// #define.
  clang::SourceLocation Parameter;
};

/// The macro in whose body the token at \p Loc is written.
llvm::StringRef macroHolding(clang::SourceLocation Loc,
                             const clang::ASTContext &AST);

/// The macros to which the token at \p Loc was passed, the last one first.
llvm::SmallVector<MacroArgument, 2>
macrosReceiving(clang::SourceLocation Loc, const clang::ASTContext &AST);

/// Whether the token is in the argument of `assert`, at any depth of macros.
bool isInAssert(clang::SourceLocation Loc, const clang::ASTContext &AST);
/// Whether the token is part of the definition of `assert`.
bool isAssertItself(clang::SourceLocation Loc, const clang::ASTContext &AST);

} // namespace cutidy
