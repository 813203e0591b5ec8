// Decides whether one of the project's error checks would compile and work at
// an edit site, in every build that compiles it.
#pragma once

#include "checks/analysis/errorchecks/ErrorCheckIndex.h"
#include "checks/analysis/errorchecks/OtherBuilds.h"
#include "checks/fixes/EarlyExits.h"
#include "checks/fixes/EditSite.h"
#include <set>

namespace cutidy {

/// Describes the expression that a check would get as its argument.
struct CheckOperand {
  /// The variables and functions that it names.
  std::set<llvm::StringRef> Names;
  /// Whether it has a comma outside all parentheses, which would split a
  /// macro's argument.
  bool HasBareComma = false;
};

/// Describes the expression at \p At.
CheckOperand operandAt(const EditSite &At);

/// Whether the next statement is a check that only other builds make.
bool isFollowedByIdleCheck(const EditSite &At);

class CheckFit {
public:
  CheckFit(const EditSite &At, const CheckOperand &Operand,
           const EarlyExits &Exits, ErrorCheckIndex &Checks)
      : Builds(At.Loc, At.Body.Unit), At(At), Operand(Operand), Exits(Exits),
        Checks(Checks) {}

  /// Returns what speaks against \p Check, in words that follow its name, or
  /// "".
  llvm::StringRef objectionTo(const ErrorCheck &Check) const;

  /// Whether it is a function that the unit does not use, and that has an #if
  /// which may turn its test off. Only another unit's use can vouch for it.
  bool mayBeSwitchedOff(const ErrorCheck &Check) const;

  const OtherBuilds Builds;

private:
  Precedents precedentsOf(const CheckForm &Form) const;
  bool isFromMissingHeader(llvm::StringRef Name, const ErrorCheck &Check) const;
  bool hasVariables(const ErrorCheck &Check) const;
  bool isDefinedInAllBuilds(const ErrorCheck &Check) const;
  bool checksInAllBuilds(const ErrorCheck &Check) const;

  const EditSite &At;
  const CheckOperand &Operand;
  const EarlyExits &Exits;
  ErrorCheckIndex &Checks;
};

/// Returns the local variable or parameter that \p Name means at \p At, or
/// null.
const clang::VarDecl *localAt(llvm::StringRef Name, const EditSite &At);

} // namespace cutidy
