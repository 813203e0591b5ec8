// From the fixes of findings to the new text of files. Nothing here writes.
#pragma once

#include "tool/engine/Engine.h"
#include <string>
#include <vector>

namespace cutidy {

struct FileChange {
  /// As in Location.
  std::string Path;
  std::string Before;
  std::string After;
  /// From Before to After: sorted, and never touching.
  std::vector<Edit> Edits;
  /// It is the copy of the runtime header, and does not exist yet.
  bool IsNew = false;
  /// It relies on that copy.
  bool NeedsCopy = false;
  /// The includes that it gains, with their quotes.
  std::vector<std::string> Includes;
  /// Some unit includes it.
  bool IsHeader = false;
  unsigned Fixes = 0;
  /// How many of them can stop the program after a launch.
  unsigned FatalLaunchChecks = 0;
  /// The findings whose fixes were left out, as they overlap an earlier one.
  std::vector<const Finding *> Conflicts;
};

struct DroppedFix {
  /// One of the outcome's.
  const Finding *Of = nullptr;
  std::string Why;
  /// The reason is about the file, and holds for all of its fixes.
  bool IsForFile = false;
};

struct Patch {
  /// A new file first, the others by path.
  std::vector<FileChange> Files;
  std::vector<DroppedFix> Dropped;
  /// As in RunResult.
  std::vector<std::string> Remarks;
};

/// Takes the best fix of each finding of \p Run, adds the includes and applies
/// the project's format. With \p Verify, every unit that reads a changed file
/// is parsed again, and a fix that adds an error yields to its next candidate.
llvm::Expected<Patch> planFixes(Engine &Project, const RunResult &Run,
                                const Overlay &Unsaved = {},
                                bool Verify = true);

} // namespace cutidy
