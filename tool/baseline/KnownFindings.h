// Leaves out of a run what a baseline accepts and what a revision already had.
#pragma once

#include "tool/baseline/Baseline.h"
#include "tool/baseline/Repository.h"
#include "tool/engine/Engine.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>

namespace cutidy {

class KnownFindings {
public:
  KnownFindings(Engine &Project, const RunOptions &Asked)
      : Project(Project), Asked(Asked) {}

  /// Reads the project's baseline, if it has one, and resolves \p Revision, if
  /// there is one, so that a mistake shows before the analysis.
  llvm::Error load(llvm::StringRef Revision);

  /// Counts what it removes in \p Run, and says so in its remarks.
  llvm::Error removeFrom(RunResult &Run) const;

private:
  Engine &Project;
  const RunOptions &Asked;
  std::optional<Baseline> Accepted;
  std::optional<Repository> Git;
  std::string Revision;
  std::string Commit;
};

/// What to write to \p Path in order to accept the findings of \p Run. If the
/// run is not of the whole project, entries of other files stay. A file at
/// \p Path that is no baseline is an error.
llvm::Expected<Baseline> updatedBaseline(llvm::StringRef Path,
                                         const RunResult &Run,
                                         const RunOptions &Asked);

} // namespace cutidy
