// Offers a check of the project's to a file that does not include its header.
#pragma once

#include "checks/fixes/ProjectChecks.h"

namespace cutidy {

class DistantChecks {
public:
  explicit DistantChecks(llvm::ArrayRef<ProjectUnit> Units);

  /// Turns the Blanks of \p Found, a finding of \p Unit, into candidates.
  void fillBlanks(Finding &Found, const UnitResult &Unit);

private:
  bool isAtHand(llvm::StringRef Header, llvm::StringRef File,
                const UnitResult &Unit);

  /// One use of each form from each header.
  std::map<std::pair<llvm::StringRef, llvm::StringRef>, const UsedCheck *>
      Checks;
  /// The units that read each of those headers.
  llvm::StringMap<std::vector<const UnitResult *>> Readers;
  std::map<std::tuple<llvm::StringRef, std::string, const UnitResult *>, bool>
      AtHand;
};

} // namespace cutidy
