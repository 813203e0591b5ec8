// Old code on a new toolkit.
//
// headers/removed/ declares what the toolkit no longer has, each name with the
// prefix __removed_. A declaration gets its real name only once a lookup of
// that name has found nothing, so it never hides or contradicts a project's.
#pragma once

#include "clang/Sema/Lookup.h"

namespace cutidy {

/// Completes a lookup that has failed, if it is for a removed name.
bool findRemovedName(clang::LookupResult &Lookup);

/// A field that can stand for a removed one of \p Record; else null.
clang::FieldDecl *standInForRemovedField(const clang::DeclContext &Record,
                                         llvm::StringRef Name);

} // namespace cutidy
