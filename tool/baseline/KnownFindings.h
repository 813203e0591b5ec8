// Removes from a run the findings that a baseline accepts or that an earlier
// revision already had. Call load() before the analysis and removeFrom() after
// it.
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
  KnownFindings(Engine &Eng, const RunOptions &Options)
      : Eng(Eng), Options(Options) {}

  /// Reads the project's baseline, if it has one, and resolves \p Revision
  /// unless it is empty. This is separate so that a mistake shows before the
  /// analysis.
  llvm::Error load(llvm::StringRef Revision);

  /// Removes the known findings, counts them in \p Run and adds remarks about
  /// them.
  llvm::Error removeFrom(RunResult &Run) const;

private:
  Engine &Eng;
  const RunOptions &Options;
  std::optional<Baseline> Accepted;
  std::optional<Repository> Git;
  std::string Revision;
  std::string Commit;
};

/// Returns the baseline that accepts the findings of \p Run. It keeps those
/// entries of the existing baseline at \p Path whose files the run did not
/// cover. It is an error if that file is not a baseline.
llvm::Expected<Baseline> updatedBaseline(llvm::StringRef Path,
                                         const RunResult &Run,
                                         const RunOptions &Options);

} // namespace cutidy
