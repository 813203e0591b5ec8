// Builds the edits that wrap an expression or add a statement. They follow the
// file's own indentation, brace style and line ends.
#pragma once

#include "checks/analysis/errorchecks/CheckBehavior.h"
#include "checks/fixes/EditSite.h"
#include "checks/model/Fix.h"

namespace cutidy {

/// The functions below return an empty list if the edit would not be safe.
using Edits = std::vector<Edit>;

/// Puts \p Before and \p After around the expression.
Edits surround(const EditSite &At, llvm::StringRef Before,
               llvm::StringRef After);

/// Returns \p Change, plus braces if the statement needs them once it has the
/// shape \p Form. A macro that is a bare `if`, for example, would capture a
/// following `else`.
Edits withBraces(const EditSite &At, StatementShape Form, Edits Change);

/// Adds \p Statement, which includes its `;`, after the statement at \p At.
Edits insertAfter(const EditSite &At, llvm::StringRef Statement);

} // namespace cutidy
