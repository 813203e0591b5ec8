// Finds the text of a call or a launch in the definition of one of the
// project's macros. A fault there is one cause, however often the macro is
// used.
#pragma once

#include "checks/analysis/UnitContext.h"
#include "clang/Lex/MacroInfo.h"

namespace cutidy {

struct MacroSite {
  const clang::IdentifierInfo *Name = nullptr;
  const clang::MacroInfo *Macro = nullptr;
  /// A part of the macro's tokens. It is one parameter if the call is the
  /// macro's argument.
  llvm::ArrayRef<clang::Token> Tokens;

  bool isParameter() const { return Tokens.size() == 1; }
  /// Returns the token at \p Distance after the site, or before it if that is
  /// negative. Beyond the ends of the macro, that is eof.
  clang::tok::TokenKind kindAt(int Distance) const;
};

/// Returns the innermost of the project's macros whose body has all of
/// \p Range, if there is one.
std::optional<MacroSite> macroSiteOf(clang::SourceRange Range,
                                     const UnitContext &Unit);

} // namespace cutidy
