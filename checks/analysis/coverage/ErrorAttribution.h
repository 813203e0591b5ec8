// Which of a unit's errors kept a site from the analysis.
#pragma once

#include "checks/analysis/UnitContext.h"
#include <vector>

namespace cutidy {

class ErrorAttribution {
public:
  explicit ErrorAttribution(const UnitContext &Unit);

  /// The first error in the site's statement, else on the last line before it
  /// that has one. Null if there is neither.
  const ParseError *errorAt(const TokenSite &Site) const;
  /// The missing header that best explains it: its library's, else the first
  /// before it. Null if there is none.
  const ParseError *missingHeaderFor(const TokenSite &Site) const;
  /// The first #error before it, or null.
  const ParseError *errorDirectiveBefore(const TokenSite &Site) const;

private:
  bool isBefore(clang::SourceLocation A, clang::SourceLocation B) const;

  const UnitContext &Unit;
  /// Each in the order of the text.
  std::vector<const ParseError *> Errors, MissingHeaders, Directives;
};

} // namespace cutidy
