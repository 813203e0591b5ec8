// Finds the code of a unit in which a fix must not exit or throw, such as a
// destructor or a signal handler. The solver extends that to all that it calls.
#pragma once

#include "checks/analysis/FunctionBody.h"
#include "checks/model/FunctionFacts.h"

namespace cutidy {

/// Whether \p Function is noexcept in every instantiation.
bool isNoexcept(const clang::FunctionDecl &Function);

/// Returns the constraints that follow from what kind of function \p Body is.
ConstraintSet constraintsOf(const FunctionBody &Body);

/// Returns the `try` blocks, catch handlers and OpenMP regions of \p Body.
std::vector<ConstrainedRegion> constrainedRegionsOf(const FunctionBody &Body);

/// Returns the constraints that follow from the headers which \p Unit includes.
ConstraintSet constraintsOf(const UnitContext &Unit);

} // namespace cutidy
