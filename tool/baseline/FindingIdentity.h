// What makes a finding the same one in another revision or checkout.
#pragma once

#include "checks/model/Finding.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <compare>
#include <string>
#include <vector>

namespace cutidy {

/// Holds no line number, layout or wording. All of it is printable.
struct FindingIdentity {
  /// From the project's root.
  std::string File;
  std::string Function;
  std::string Check;
  std::string Code;

  auto operator<=>(const FindingIdentity &) const = default;
};

FindingIdentity identityOf(const Finding &Found, llvm::StringRef Root);

/// One for each finding, all different: equal identities are numbered in order.
std::vector<std::string> fingerprintsOf(llvm::ArrayRef<Finding> Findings,
                                        llvm::StringRef Root);

} // namespace cutidy
