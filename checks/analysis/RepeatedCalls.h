// Detects macros that evaluate their argument more than once, such as
//
//   #define CHECK(call) if ((call) != cudaSuccess) report(call)
#pragma once

#include "checks/analysis/FunctionBody.h"

namespace cutidy {

/// Finds the status calls that are written once as a macro argument but can run
/// twice on one path, and sets their IsRepeated and Repetition.
void markRepeatedCalls(FunctionBody &Body);

} // namespace cutidy
