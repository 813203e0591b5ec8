// Applies `fix-with`: the checks that the configuration names for one library.
#pragma once

#include "checks/fixes/FixRequest.h"
#include <array>

namespace cutidy {

class ConfiguredChecks {
public:
  explicit ConfiguredChecks(const FixRequest &Request);

  /// Returns the names of the fatal and the non-fatal check. Each may be "".
  std::array<llvm::StringRef, 2> names(bool IsForLaunch) const;

  /// Describes a named check that is not declared yet or could not be
  /// interpreted. The configuration is trusted about what it does.
  std::optional<ErrorCheck> assume(llvm::StringRef Name, bool IsForLaunch,
                                   const CheckClassifier &Classifier) const;

  /// Marks \p Candidate if its check is a named one.
  void mark(Fix &Candidate, bool IsForLaunch) const;

  /// Drops the candidates that would take the place of a named check.
  void dropRivals(FixCandidates &Fixes) const;

private:
  const FixRequest &Request;
  NamedChecks Named;
};

} // namespace cutidy
