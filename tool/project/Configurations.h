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

/// Sets Plan::ConfigurationCount and each unit's Configurations.
///
/// Each command of a file that has several gets a configuration, in which the
/// other such files have the commands whose macros are most like it. Past the
/// limit, a command joins the configuration that is most like it.
void assignConfigurations(Plan &Work);

} // namespace cutidy
