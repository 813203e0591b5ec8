// Old code on a new toolkit.
//
// headers/removed/ declares what the toolkit no longer has, each name with the
// prefix __removed_. A declaration gets its real name only once a lookup of
// that name has found nothing, so it never hides or contradicts a project's.
#pragma once

#include "checks/platform/Platform.h"
#include "clang/Sema/Lookup.h"

namespace cutidy {

/// Completes a lookup that has failed, if it is for a removed name.
bool findRemovedName(clang::LookupResult &Lookup, const Platform &Gpu);

/// The other libraries have dropped too many functions to list. If \p Name is
/// in the style of one whose header is included, this declares a function that
/// takes anything and returns that library's status; else it returns null.
clang::FunctionDecl *declareRemovedFunction(clang::DeclarationName Name,
                                            clang::ASTContext &AST);

} // namespace cutidy
