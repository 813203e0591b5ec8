// The edits of a fix, laid out as the file's author would.
#pragma once

#include "checks/analysis/errorchecks/CheckBehavior.h"
#include "checks/fixes/EditSite.h"
#include "checks/model/Fix.h"

namespace cutidy {

/// Empty where no such edit is safe.
using Edits = std::vector<Edit>;

/// Puts \p Before and \p After around the expression.
Edits surround(const EditSite &At, llvm::StringRef Before,
               llvm::StringRef After);

/// Adds what a statement needs once \p Change has given it the shape \p Form.
Edits withBraces(const EditSite &At, StatementShape Form, Edits Change);

/// Adds \p Statement, which has its `;`, after the one at the place.
Edits insertAfter(const EditSite &At, llvm::StringRef Statement);

} // namespace cutidy
