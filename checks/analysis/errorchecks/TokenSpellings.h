// Represents code as a list of token spellings, and splits such lists into
// groups and statements. Checks are interpreted in this form, because a macro
// that the unit never uses has no AST.
#pragma once

#include "checks/source/RawTokens.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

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

} // namespace cutidy
