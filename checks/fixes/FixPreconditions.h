// Recognises the code that gets no fix, whichever checks the project has. Each
// whyNo... function returns the reason to show to the user, or "" if there is
// no objection.
#pragma once

#include "checks/analysis/UnitAnalysis.h"
#include "checks/fixes/EditSite.h"
#include "checks/model/Reaction.h"

namespace cutidy {

/// Refuses a call whose failure answers a question, or that does not return a
/// status in every instantiation.
llvm::StringRef whyNoFixFor(const StatusCall &Call,
                            const UnitAnalysis &Analysis);
/// Returns Teardown for a call whose failure the program has to survive.
ConstraintSet constraintsOf(const StatusCall &Call);

/// Refuses device code, and the body of a macro, for which \p At is empty.
llvm::StringRef whyNoFixAt(const std::optional<EditSite> &At);
/// Refuses a site at which the checks of cutidy/check.h cannot be used.
llvm::StringRef whyNoRuntimeCheckAt(const EditSite &At);

/// Whether a fix may add an #include to the file. It may not if the file is
/// itself included inside a namespace, a class or a function, where the new
/// header would end up too.
bool mayIncludeAt(const EditSite &At);

} // namespace cutidy
