// Builds the edits that mend the definition of a macro. Each function returns
// an empty list if the edit would not be safe.
#pragma once

#include "checks/analysis/MacroSites.h"
#include "checks/fixes/StatementEdits.h"

namespace cutidy {

/// Puts \p Check around the call at \p Site.
Edits wrapInMacro(const MacroSite &Site, const CheckText &Check,
                  const UnitContext &Unit);

/// Adds \p Statement, which includes its `;`, after the statement at \p Site.
/// That has to be in a block of the macro's own.
Edits insertInMacro(const MacroSite &Site, llvm::StringRef Statement,
                    const UnitContext &Unit);

/// Makes the macro keep the parameter at \p Site in the variable \p Name of \p
/// Type, instead of evaluating it again.
Edits evaluateOnce(const MacroSite &Site, llvm::StringRef Type,
                   llvm::StringRef Name, const UnitContext &Unit);

} // namespace cutidy
