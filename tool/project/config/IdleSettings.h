// Finds the settings that are valid but can have no effect. They are remarks
// rather than errors, since a configuration that loaded once has to go on
// loading.
#pragma once

#include "tool/project/config/ConfigValues.h"

namespace cutidy {

/// Returns a remark for each such setting among \p Values, which are those of
/// one file. \p IsBelowRoot says whether that is in a subfolder of the project.
std::vector<std::string> idleSettingsIn(const ConfigValues &Values,
                                        bool IsBelowRoot);

} // namespace cutidy
