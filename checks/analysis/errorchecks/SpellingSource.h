// Turns macros and function bodies into lists of token spellings.
#pragma once

#include "checks/analysis/errorchecks/TokenSpellings.h"
#include "clang/AST/Decl.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/StringSaver.h"
#include <map>
#include <optional>
#include <set>
#include <vector>

namespace cutidy {

/// What an expansion looked up.
struct MacroDefinitions {
  /// An entry is null if the macro was not defined at that location.
  std::map<const clang::IdentifierInfo *, const clang::MacroInfo *> ByName;
  /// The macros that were passed StatusToken.
  std::set<const clang::IdentifierInfo *> Receivers;
};

/// Produces token spellings from macros and function bodies, and owns their
/// text.
class SpellingSource {
public:
  explicit SpellingSource(clang::Preprocessor &PP) : PP(PP) {}

  /// Returns the definition that \p Name has at \p Loc, or null.
  const clang::MacroInfo *macroAt(const clang::IdentifierInfo &Name,
                                  clang::SourceLocation Loc) const;
  /// Expands \p Code as if it were written at \p Loc, but leaves cutidy's check
  /// macros, builtin macros, `assert`, `true` and `false`. Returns nothing if a
  /// macro gets the wrong number of arguments or the result is too long.
  std::optional<std::vector<llvm::StringRef>>
  expand(TokenSpellings Code, clang::SourceLocation Loc,
         MacroDefinitions &UsedMacros);
  /// Returns the tokens of the body, printed from its AST and so with macros
  /// expanded. The result is empty if the body is too long.
  TokenSpellings bodyOf(const clang::FunctionDecl &Definition);

private:
  class Expansion;

  clang::Preprocessor &PP;
  llvm::BumpPtrAllocator Memory;
  llvm::StringSaver Saver{Memory};
  std::map<const clang::FunctionDecl *, std::vector<llvm::StringRef>> Bodies;
};

} // namespace cutidy
