// Offers the checks of checks/platform/Frameworks.h to the fixes. What it
// offers depends only on the project's own text, so a fix is the same with the
// framework's headers as without them.
#pragma once

#include "checks/analysis/FunctionBody.h"
#include "checks/analysis/errorchecks/ErrorCheck.h"

namespace cutidy {

struct Framework;

bool includesFramework(const UnitContext &Unit, const Framework &Known);

class FrameworkChecks {
public:
  explicit FrameworkChecks(const UnitContext &Unit) : Unit(Unit) {}

  /// Returns the frameworks' checks that can be written in \p Context.
  std::vector<ErrorCheck> at(const CheckContext &Context);

  /// Returns what the table says of \p Form, which the project has written.
  std::optional<ErrorCheck> describe(const CheckForm &Form,
                                     const CheckContext &Context) const;

private:
  /// Counts how often \p File spells each of the frameworks' checks.
  const llvm::StringMap<unsigned> &usesIn(const SourceText &File);

  const UnitContext &Unit;
  std::map<const SourceText *, llvm::StringMap<unsigned>> UsesByFile;
};

/// Whether \p Call is the argument of a framework's check that throws.
bool isCheckedByThrowingFramework(const StatusCall &Call,
                                  const FunctionBody &Body);

/// Whether neither a macro nor a declaration has the name \p Name.
bool isOutOfSight(llvm::StringRef Name, const CheckContext &Context,
                  const UnitContext &Unit);

} // namespace cutidy
