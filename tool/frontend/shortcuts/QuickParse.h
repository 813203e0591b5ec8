// Analyses a unit with every shortcut that proves harmless for it.
#pragma once

#include "tool/frontend/FileDependencies.h"
#include "tool/frontend/ParseUnit.h"
#include "tool/frontend/pch/PrecompiledHeader.h"

namespace cutidy {

/// What a worker answers, and the cache keeps.
struct ParsedUnit {
  UnitResult Result;
  FileDependencies Dependencies;
  /// For --verbose: which shortcuts were taken, and why others were not.
  std::string Route;
};

/// Shortcuts are taken on trust and verified during the parse. If one does not
/// hold, the unit is parsed again without it. \p Header may be null.
llvm::Expected<ParsedUnit> parseWithShortcuts(const TranslationUnit &Input,
                                              const AnalysisOptions &Options,
                                              const Overlay &Unsaved,

                                              const PrecompiledHeader *Header);

} // namespace cutidy
