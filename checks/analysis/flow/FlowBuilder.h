// Reduces one function's control flow to the steps that the solver follows.
#pragma once

#include "checks/analysis/FunctionBody.h"
#include "checks/model/FunctionFacts.h"
#include <map>

namespace cutidy {

class FactsBuilder;

/// For a launch or call: its Raise, Store and Tolerate nodes.
using FlowSites = std::map<std::pair<const clang::Stmt *, Step>, unsigned>;

/// Fills in the nodes and handlers of \p Function.
FlowSites buildFlow(const FunctionBody &Body, FactsBuilder &Facts,
                    FunctionFacts &Function);

} // namespace cutidy
