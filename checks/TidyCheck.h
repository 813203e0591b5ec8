// The base class of cutidy's checks.
//
// A check holds its own messages and policy, and its rule if it depends on
// paths. It gets its facts about the source from checks/analysis/. Each check
// is one file, which ends with the function that its row in Checks.def names.
#pragma once

#include "checks/Reporter.h"
#include "checks/analysis/FunctionBody.h"

namespace cutidy {

class ClaimRule;

/// A check has no state: one object serves all units.
class TidyCheck {
public:
  virtual ~TidyCheck() = default;

  /// Called for each function of the project.
  virtual void inspect(const FunctionBody & /*Body*/,
                       Reporter & /*Out*/) const {}

  /// Called once for each unit, after all of its functions.
  virtual void finish(Reporter & /*Out*/) const {}

  /// A check whose findings make a claim about a node must return the rule that
  /// decides them.
  virtual const ClaimRule *rule() const { return nullptr; }

  /// Returns the number of the rule in NVIDIA's guidelines that it enforces.
  virtual llvm::StringRef guideline() const { return ""; }

  /// Whether it reads the ParseRecord, which the clang-tidy plugin lacks.
  virtual bool needsParseRecord() const { return false; }
};

#define CUTIDY_CHECK_ROW(Name, IsOnByDefault, Accessor, Summary)               \
  const TidyCheck &Accessor();
#include "checks/Checks.def"

} // namespace cutidy
