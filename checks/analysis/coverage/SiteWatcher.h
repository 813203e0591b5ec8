#pragma once

#include "checks/analysis/ParseRecord.h"
#include "clang/Lex/Preprocessor.h"

namespace cutidy {

/// Adds to the skipped branches of \p Record, which must outlive \p PP, and
/// returns the token watcher that adds to its sites.
llvm::unique_function<void(const clang::Token &)>
watchSites(clang::Preprocessor &PP, ParseRecord &Record);

} // namespace cutidy
