// Recognises calls that lose nothing when their status is dropped, because the
// callee has already shown the failure:
//
//   cudaError_t wait() {
//     cudaError_t status = cudaDeviceSynchronize();
//     if (status != cudaSuccess) puts(cudaGetErrorString(status));
//     return status;
//   }
#pragma once

#include "checks/analysis/FunctionBody.h"

namespace cutidy {

/// Whether the callee's body is visible, and returns only a status that it has
/// described to the user if it is a failure.
bool logsWhatItReturns(const StatusCall &Call, const UnitContext &Unit);

} // namespace cutidy
