// Analyses a unit with every shortcut that proves harmless for it.
#pragma once

#include "tool/frontend/FileDependencies.h"
#include "tool/frontend/pch/PrecompiledHeader.h"

namespace cutidy {

/// What a worker answers, and the cache keeps.
struct Analysis {
  UnitResult Result;
  Footprint Basis;
  /// For --verbose: which shortcuts were taken, and why others were not.
  std::string Route;
};

/// Shortcuts are taken on trust and verified during the parse. If one does not
/// hold, the unit is parsed again without it. \p Header may be null.
llvm::Expected<Analysis> analyseQuickly(const Unit &Input,
                                        const Settings &Options,
                                        const Overlay &Unsaved,
                                        const CommandParts &Command,
                                        const Precompiled *Header);

} // namespace cutidy
