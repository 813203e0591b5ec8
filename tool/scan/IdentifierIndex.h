// Narrows the units that can answer a question of the solver's.
#pragma once

#include "checks/solver/Solver.h"
#include "tool/scan/DependencyScanner.h"
#include "llvm/ADT/BitVector.h"
#include <vector>

namespace cutidy {

class IdentifierIndex {
public:
  explicit IdentifierIndex(llvm::ArrayRef<const DependencyScan *> Units);

  /// A bit for each unit. Errs on the side of too many.
  /// What \p Settled files say about it does not count.
  llvm::BitVector mayAnswer(const CrossTUQuery &Asked,
                            llvm::ArrayRef<llvm::StringRef> Settled = {}) const;

private:
  /// \p Role is a member of IdentifierUse, or null for any mention.
  llvm::BitVector
  mentioning(llvm::StringRef Name, bool IdentifierUse::*Role,
             llvm::ArrayRef<llvm::StringRef> Settled = {}) const;
  llvm::BitVector pasting(llvm::StringRef Name) const;

  struct Entry {
    IdentifierUse Found;
    /// An index in Paths and Includers.
    unsigned File = 0;
  };
  /// Sorted by name.
  std::vector<Entry> Entries;
  std::vector<llvm::StringRef> Paths;
  std::vector<std::vector<unsigned>> Includers;
  llvm::BitVector Incomplete, Pasters;
};

} // namespace cutidy
