// Code as a list of words. A macro that the unit never uses has no AST, so this
// is the form in which checks are examined.
#pragma once

#include "checks/source/RawTokens.h"
#include "clang/AST/Decl.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/StringSaver.h"
#include <map>
#include <optional>
#include <vector>

namespace cutidy {

using TokenSpellings = llvm::ArrayRef<llvm::StringRef>;

/// What stands for the arguments with which a check is tried.
inline constexpr llvm::StringLiteral StatusToken = "@status";
inline constexpr llvm::StringLiteral MessageToken = "@message";

/// One of the four checks of cutidy/check.h.
bool isRuntimeMacro(llvm::StringRef Word);

/// How many words the first one covers: a bracket reaches to its partner, and a
/// name takes its template arguments along.
size_t groupSize(TokenSpellings Code);
/// Removes the first group from \p Code, and returns what is in its brackets.
TokenSpellings takeGroup(TokenSpellings &Code);
/// Removes the first statement from \p Code, and returns it.
TokenSpellings takeStatement(TokenSpellings &Code);
/// The index of the first of \p Wanted outside all groups; else the size.
size_t findOutsideGroups(TokenSpellings Code, TokenSpellings Wanted);
llvm::SmallVector<TokenSpellings, 4> splitAtCommas(TokenSpellings Code);

/// The definitions that an expansion relied on; null where there was none.
using MacrosSeen =
    std::map<const clang::IdentifierInfo *, const clang::MacroInfo *>;

/// Makes words, and owns their text.
class SpellingSource {
public:
  explicit SpellingSource(clang::Preprocessor &PP) : PP(PP) {}

  /// The definition that \p Name has at \p Loc, or null.
  const clang::MacroInfo *macroAt(const clang::IdentifierInfo &Name,
                                  clang::SourceLocation Loc) const;
  /// Expands all macros but ours and those that stand for a part of the
  /// language as if \p Code stood at \p Loc. Nothing if the arguments do not
  /// fit or the result is too long for a check.
  std::optional<std::vector<llvm::StringRef>>
  expand(TokenSpellings Code, clang::SourceLocation Loc, MacrosSeen &Seen);
  /// The body as this configuration compiles it. Empty if it is too long.
  TokenSpellings bodyOf(const clang::FunctionDecl &Definition);

private:
  class Expansion;

  clang::Preprocessor &PP;
  llvm::BumpPtrAllocator Memory;
  llvm::StringSaver Saver{Memory};
  std::map<const clang::FunctionDecl *, std::vector<llvm::StringRef>> Bodies;
};

} // namespace cutidy
