// Finds the compiler error that most likely kept a site out of the AST, so that
// a finding about the site can name the cause.
#pragma once

#include "checks/analysis/UnitContext.h"
#include <vector>

namespace cutidy {

class ErrorAttribution {
public:
  explicit ErrorAttribution(const UnitContext &Unit);

  /// Returns the first error in the site's statement or, failing that, the
  /// first on the nearest earlier line that has one. Returns null if there is
  /// neither.
  const ParseError *errorAt(const TokenSite &Site) const;
  /// Returns the error for a missing header of the site's library or, failing
  /// that, for the first missing header before the site. It may return null.
  const ParseError *missingHeaderFor(const TokenSite &Site) const;
  /// Returns the first #error before \p Site, or null.
  const ParseError *errorDirectiveBefore(const TokenSite &Site) const;

private:
  bool isBefore(clang::SourceLocation A, clang::SourceLocation B) const;

  const UnitContext &Unit;
  /// Each list is in source order.
  std::vector<const ParseError *> Errors, MissingHeaders, Directives;
};

} // namespace cutidy
