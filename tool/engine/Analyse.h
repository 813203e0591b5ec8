#pragma once

#include "checks/analysis/Settings.h"
#include "checks/facts/UnitResult.h"
#include "tool/compile/Unit.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include <string>

namespace cutidy {

/// Text to use in place of what is on disk, by the path in a Location.
using Overlay = llvm::StringMap<std::string>;

/// Parses one unit in this process and runs the checks on it. Parse errors are
/// part of the result; an error means that nothing could be read.
llvm::Expected<UnitResult> analyse(const Unit &Input, const Settings &Options,
                                   const Overlay &Unsaved = {});

} // namespace cutidy
