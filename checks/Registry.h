// The one list of checks.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <memory>

namespace clang::tidy {
class ClangTidyContext;
} // namespace clang::tidy

namespace cutidy {

class TidyCheck;

struct CheckInfo {
  llvm::StringRef Name;
  bool IsOnByDefault = true;
  /// What it reports, in one line.
  llvm::StringRef Summary;
  std::unique_ptr<TidyCheck> (*Create)(llvm::StringRef Name,
                                       clang::tidy::ClangTidyContext *Context);

  /// Its page in docs/checks/, in Markdown.
  llvm::StringRef page() const;
};

llvm::ArrayRef<CheckInfo> allChecks();
/// Null for an unknown name.
const CheckInfo *findCheck(llvm::StringRef Name);

} // namespace cutidy
