// The places that get no fix, whatever checks there are.
#pragma once

#include "checks/analysis/UnitAnalysis.h"
#include "checks/fixes/EditSite.h"

namespace cutidy {

/// Each says why, or is empty.
llvm::StringRef obstacleTo(const StatusCall &Call,
                           const UnitAnalysis &Analysis);
llvm::StringRef obstacleAt(const std::optional<EditSite> &At);
llvm::StringRef obstacleToRuntimeCheck(const EditSite &At);

/// False in a file that is itself included inside a namespace, a class or a
/// function, where an include would land there too.
bool mayIncludeAt(const EditSite &At);

} // namespace cutidy
