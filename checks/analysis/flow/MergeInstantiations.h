// Most instantiations of a template do the same with errors. Keeping one of
// each kind makes the program that the solver sees many times smaller.
#pragma once

#include "checks/model/FunctionFacts.h"

namespace cutidy {

/// Removes each function that equals an earlier one. Returns the new index of
/// each old function.
std::vector<unsigned> mergeInstantiations(UnitFacts &Facts);

} // namespace cutidy
