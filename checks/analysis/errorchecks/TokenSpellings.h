// Represents code as a list of token spellings, and splits such lists into
// groups and statements. Checks are interpreted in this form, because a macro
// that the unit never uses has no AST.
#pragma once

#include "checks/source/RawTokens.h"
#include "clang/AST/Decl.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/StringSaver.h"
#include <map>
#include <optional>
#include <set>
#include <vector>

namespace cutidy {

using TokenSpellings = llvm::ArrayRef<llvm::StringRef>;

/// These placeholders are the arguments with which a candidate check is tried.
inline constexpr llvm::StringLiteral StatusToken = "@status";
inline constexpr llvm::StringLiteral MessageToken = "@message";

/// Whether \p Spelling names one of the check macros of cutidy/check.h.
bool isRuntimeMacro(llvm::StringRef Spelling);

/// Returns the number of tokens in the first group of \p Code. A group is a
/// pair of brackets with their contents, a name with its template arguments, or
/// any other single token.
size_t groupSize(TokenSpellings Code);
/// Removes the first group from \p Code, and returns what is in its brackets.
TokenSpellings takeGroup(TokenSpellings &Code);
/// Removes the first statement from \p Code, and returns it.
TokenSpellings takeStatement(TokenSpellings &Code);
/// Returns the index of the first token outside all groups that is one of
/// \p Wanted, or the size of \p Code if there is none.
size_t findOutsideGroups(TokenSpellings Code, TokenSpellings Wanted);
llvm::SmallVector<TokenSpellings, 4> splitAtCommas(TokenSpellings Code);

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
