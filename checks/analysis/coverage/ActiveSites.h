// Compares the sites in a unit's tokens with those in its syntax tree.
#pragma once

#include "checks/analysis/UnitContext.h"
#include <vector>

namespace cutidy {

struct ActiveSite {
  const TokenSite *Tokens = nullptr;
  bool IsSeen = false;
  /// It is a call to a function that the unit does not declare.
  bool IsUndeclared = false;
};

/// The launches and library calls in the project's active code.
std::vector<ActiveSite> activeSitesOf(const UnitContext &Unit);

} // namespace cutidy
