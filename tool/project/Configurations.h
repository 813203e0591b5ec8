// Divides the units of a plan into configurations.
//
// A configuration is one build of the project: it has one command for each
// file. A file that is compiled in several ways can mean something else in
// each, so the engine links and solves each configuration on its own, and then
// merges the findings.
#pragma once

#include "tool/project/Plan.h"

namespace cutidy {

/// Each configuration costs a run of the solver over the whole project.
constexpr unsigned MaxConfigurations = 32;

/// Sets each unit's Configurations.
///
/// If a file has several commands, each that is in no configuration yet starts
/// a new one. Every other such file contributes the command whose
/// options are most similar. Once there are MaxConfigurations, a command joins
/// the most similar configuration instead.
void assignConfigurations(Plan &Result);

} // namespace cutidy
