// Finds the flag in which a function gathers whether all went well, so that a
// fix can add to it and skip no clean-up:
//
//   bool ok = check(first);
//   ok &= check(second);
//   release();
//   return ok;
#pragma once

#include "checks/fixes/EditSite.h"

namespace cutidy {

struct VerdictFlag {
  llvm::StringRef Name;
  /// If the flag is only set after the site, the statement that does so last.
  /// A failure has to be added after that.
  const clang::Stmt *SetBy = nullptr;
};

/// Returns the flag, unless a failure at \p At might not reach the caller
/// through it.
std::optional<VerdictFlag> verdictFlagAt(const EditSite &At);

} // namespace cutidy
