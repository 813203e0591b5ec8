// Tells what a check's handler does when another unit defines it.
#pragma once

#include "checks/solver/ProgramAnalyses.h"

namespace cutidy {

struct HandlerFacts {
  /// If this is false, nothing else is known.
  bool IsDefined = false;
  /// Whether the caller's program is likely to have the definition.
  bool IsLinked = true;
  bool MayReturn = false;
  Reaction OnFailure;
  /// Whether it always uses the last error, and does no other work on the GPU.
  bool OnlyChecksLastError = false;
};

/// Describes a call from \p Caller to \p Handler.
HandlerFacts describeHandler(const Symbol &Handler, const UnitResult &Caller,
                             ProgramAnalyses &Analyses);

} // namespace cutidy
