// Models OpenMP's parallel regions, whose threads each have a last error of
// their own. The parse ignores the pragmas, so they are found in the text.
#pragma once

#include "checks/analysis/flow/FlowBuilder.h"

namespace cutidy {

/// Returns the statements of \p Body that follow `#pragma omp NAME`, for any of
/// \p Names. Without names, returns every region, even under an inactive #if.
/// Only the Begin and End of each are set.
std::vector<ConstrainedRegion>
openMpRegionsOf(const FunctionBody &Body,
                llvm::ArrayRef<llvm::StringRef> Names = {});

/// The graph of \p Function shows the thread that enters a region, and goes on
/// after it. This adds a copy for the other threads, in which every step
/// outside a region is a ThreadEnds, and moves the claims about launches there.
void addWorkerThreads(const FunctionBody &Body, FunctionFacts &Function,
                      FlowSites &Sites);

} // namespace cutidy
