// Tells the path behind a finding as notes.
#pragma once

#include "checks/solver/PathSummaries.h"
#include "checks/solver/StoredStatuses.h"

namespace cutidy {

/// \p IsCheckedElsewhere says that another path of the first leg has a check.
std::vector<Note> notesOnLostError(const Program &Code,
                                   llvm::ArrayRef<PathSegment> Path,
                                   bool IsCheckedElsewhere);
std::vector<Note> notesOnLateCheck(const Program &Code,
                                   llvm::ArrayRef<PathSegment> Path);
std::vector<Note> notesOnStaleError(const Program &Code,
                                    llvm::ArrayRef<PathSegment> Path);
std::vector<Note> notesOnStoredStatus(const Program &Code,
                                      const StatusOutcome &Status);

} // namespace cutidy
