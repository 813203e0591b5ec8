#pragma once

#include "checks/analysis/FunctionBody.h"

namespace cutidy {

/// Finds the status calls that a macro gets once and can evaluate twice on one
/// path, and sets their IsRepeated and Repetition.
void markRepeatedCalls(FunctionBody &Body);

} // namespace cutidy
