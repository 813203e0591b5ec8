// Identifies a finding in a way that stays the same across revisions and
// checkouts. Baselines and the fingerprints in reports are built on it.
#pragma once

#include "checks/model/Finding.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <compare>
#include <string>
#include <vector>

namespace cutidy {

/// It does not depend on line numbers, formatting or the message. Every field
/// has been through printable(), or needs no escaping.
struct FindingIdentity {
  /// The path relative to the project's root.
  std::string File;
  std::string Function;
  std::string Check;
  std::string Code;
  /// Fingerprints leave this out, so that they outlast a new overload.
  std::string Overload;

  auto operator<=>(const FindingIdentity &) const = default;
};

FindingIdentity identityOf(const Finding &Found, llvm::StringRef Root);

/// Returns a distinct fingerprint for each finding. Findings with the same
/// identity are numbered in order.
std::vector<std::string> fingerprintsOf(llvm::ArrayRef<Finding> Findings,
                                        llvm::StringRef Root);

} // namespace cutidy
