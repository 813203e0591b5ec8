// Watches the tokens of a parse for launches and library calls, so that these
// are known even where the parser fails to build an AST for them.
#pragma once

#include "checks/analysis/ParseRecord.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/FunctionExtras.h"

namespace cutidy {

/// Makes \p PP record the skipped #if branches in \p Record, which must outlive
/// it. Returns a token watcher that records the sites there, and which the
/// caller has to install.
llvm::unique_function<void(const clang::Token &)>
watchSites(clang::Preprocessor &PP, ParseRecord &Record);

} // namespace cutidy
