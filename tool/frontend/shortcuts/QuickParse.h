// Parses a unit with the shortcuts that are safe for it: a precompiled header,
// and skipping the bodies of library functions and of device code.
#pragma once

#include "tool/frontend/FileDependencies.h"
#include "tool/frontend/ParseUnit.h"
#include "tool/frontend/pch/PrecompiledHeader.h"

namespace cutidy {

class SharedParse;

/// The result that a worker sends and the cache stores.
struct ParsedUnit {
  UnitResult Result;
  FileDependencies Dependencies;
  /// The PCHContents::DependenciesId of its precompiled header, or 0. Those
  /// thousands of files are stored and checked once for all units.
  uint64_t HeaderDependencies = 0;
  /// Says, for --verbose, which shortcuts were taken and why others were not.
  std::string ShortcutSummary;
};

/// The shortcuts with which a parse begins.
struct Shortcuts {
  /// This may be null.
  const PrecompiledHeader *Header = nullptr;
  /// It is false where the text shows that a second parse would follow.
  bool SkipsDeviceCode = true;
};

/// Shortcuts are taken optimistically and verified during the parse. If one
/// turns out to be unsafe, the unit is parsed again without it. With \p Shared,
/// whose input \p Input then is, this returns in one process for each of its
/// units.
llvm::Expected<ParsedUnit> parseWithShortcuts(const TranslationUnit &Input,
                                              const AnalysisOptions &Options,
                                              const Overlay &Unsaved,
                                              Shortcuts First,
                                              SharedParse *Shared = nullptr);

} // namespace cutidy
