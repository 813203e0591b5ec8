#pragma once

#include "checks/analysis/FunctionBody.h"
#include "clang/Analysis/CFG.h"
#include <memory>

namespace cutidy {

/// Clang's graph of \p Body, with every expression and implicit destructor in
/// it. Also works on the text of a template. Null if Clang gives up.
std::unique_ptr<clang::CFG> buildControlFlow(const FunctionBody &Body);

} // namespace cutidy
