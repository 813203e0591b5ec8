// Finds the launches and library calls that a parse error kept out of the AST,
// by comparing the AST with the sites that were seen among the tokens.
#pragma once

#include "checks/analysis/UnitContext.h"
#include <vector>

namespace cutidy {

struct ActiveSite {
  const TokenSite *Tokens = nullptr;
  /// Whether the AST has the site, so that it was analysed.
  bool IsSeen = false;
  /// Whether it is a call to a function that the unit does not declare.
  bool IsUndeclared = false;
};

/// Returns the launches, and the library calls that can fail, in the project's
/// code that the preprocessor did not skip.
std::vector<ActiveSite> activeSitesOf(const UnitContext &Unit);

} // namespace cutidy
