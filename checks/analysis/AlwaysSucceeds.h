// Recognises calls whose status can only be success, because the callee deals
// with a failure itself:
//
//   cudaError_t wait(bool fatal = true) {
//     cudaError_t status = cudaDeviceSynchronize();
//     if (status != cudaSuccess && fatal) abort();
//     return status;
//   }
#pragma once

#include "checks/analysis/FunctionBody.h"

namespace cutidy {

/// Whether the callee's body is visible and, given the constant `bool`
/// arguments of \p Call, returns nothing but success.
bool canOnlySucceed(const StatusCall &Call, const UnitContext &Unit);

} // namespace cutidy
