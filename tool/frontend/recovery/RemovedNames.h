// Lets old code parse against a toolkit that has removed names which it uses.
//
// headers/removed/ declares what the toolkit no longer has, each name with the
// prefix __removed_. A declaration gets its real name only once a lookup of
// that name has found nothing, so it never hides or contradicts a project's.
#pragma once

#include "checks/platform/Platform.h"
#include "clang/Sema/Lookup.h"

namespace cutidy {

/// If the failed \p Lookup is for a removed name, adds the declarations of that
/// name to it and returns true.
bool findRemovedName(clang::LookupResult &Lookup, const Platform &Gpu);

} // namespace cutidy
