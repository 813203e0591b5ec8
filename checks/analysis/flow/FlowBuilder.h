// Reduces one function's control flow to the steps that the solver follows.
#pragma once

#include "checks/analysis/FunctionBody.h"
#include "checks/model/FunctionFacts.h"
#include <map>

namespace cutidy {

class FactsBuilder;

/// Maps a launch or call and a kind of step, such as Raise or Store, to the
/// index of its node.
using FlowSites = std::map<std::pair<const clang::Stmt *, Step>, unsigned>;

/// Fills in the nodes and handlers of \p Function. Returns the nodes that
/// findings can make claims about.
FlowSites buildFlow(const FunctionBody &Body, FactsBuilder &Facts,
                    FunctionFacts &Function);

} // namespace cutidy
