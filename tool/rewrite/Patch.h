// Turns the fixes of a run's findings into the new contents of files. Nothing
// here writes to disk: pass the Patch to writeFiles() or printDiff().
#pragma once

#include "tool/engine/Engine.h"
#include <string>
#include <vector>

namespace cutidy {

struct FileChange {
  /// The path, in the same form as Location::File.
  std::string Path;
  std::string Before;
  std::string After;
  /// The edits that turn Before into After. They are sorted and never adjacent.
  std::vector<Edit> Edits;
  /// Whether this is the project's copy of the runtime header, and whether that
  /// does not exist yet.
  bool IsRuntimeHeader = false;
  bool IsNew = false;
  /// Whether a fix in this file needs the project's copy of the runtime header.
  bool NeedsCopy = false;
  /// Whether a fix in this file mends a fault, and whether one is only right
  /// once a fault is mended. See Fix::NeedsMends.
  bool HasMend = false;
  bool NeedsMend = false;
  /// The headers that the fixes include, with their quotes or angle brackets.
  std::vector<std::string> Includes;
  /// Whether the file is used as a header, and not only as a main file.
  bool IsHeader = false;
  unsigned Fixes = 0;
  /// How many of the fixes add a launch check that can stop the program.
  unsigned FatalLaunchChecks = 0;
  /// The findings whose fixes were left out, as they overlap an earlier one.
  std::vector<const Finding *> Conflicts;
};

struct DroppedFix {
  /// Points into RunResult::Findings.
  const Finding *ForFinding = nullptr;
  std::string Why;
  /// Whether the reason is about the file, and so holds for all of its fixes.
  bool IsForFile = false;
};

struct Patch {
  /// They are sorted by path, except that the runtime header comes last.
  std::vector<FileChange> Files;
  std::vector<DroppedFix> Dropped;
  /// Notes to add to RunResult::Remarks.
  std::vector<std::string> Remarks;
};

/// Takes the best fix of each finding of \p Run, adds the includes and applies
/// the project's format. Every unit that reads a changed file
/// is parsed again, and a fix that adds an error is replaced by the next
/// candidate.
llvm::Expected<Patch> planFixes(Engine &Eng, const RunResult &Run,
                                const Overlay &Unsaved = {});

} // namespace cutidy
