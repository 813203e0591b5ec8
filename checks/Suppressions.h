// Tells whether a NOLINT comment silences a finding.
#pragma once

#include "clang-tidy/NoLintDirectiveHandler.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/DenseMap.h"

namespace cutidy {

/// Follows clang-tidy's rules, except that only comments count.
class Suppressions {
public:
  explicit Suppressions(const clang::SourceManager &SM) : SM(SM) {}

  /// Looks at \p Loc, and at the use of each macro that it comes from.
  /// \p InBlocks says whether NOLINTBEGIN counts too.
  bool silence(llvm::StringRef Check, clang::SourceLocation Loc,
               bool InBlocks = true);

private:
  /// A file with all but its comments blanked. clang-tidy searches the whole
  /// text, and would otherwise find NOLINT in a string literal.
  struct Comments {
    explicit Comments(llvm::StringRef Source);

    std::string Text;
    clang::SourceManagerForFile File;
    clang::tidy::NoLintDirectiveHandler NoLint;
  };

  bool silenceAt(llvm::StringRef Check, clang::SourceLocation Loc,
                 bool InBlocks);

  const clang::SourceManager &SM;
  /// The entry is null for a file that has no NOLINT.
  llvm::DenseMap<clang::FileID, std::unique_ptr<Comments>> Files;
};

} // namespace cutidy
