// Maps identifiers to the units whose files spell them. The engine uses this to
// parse only the units that might define or call a given function.
#pragma once

#include "checks/solver/Solver.h"
#include "tool/scan/DependencyScanner.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/Support/GlobPattern.h"
#include <vector>

namespace cutidy {

class IdentifierIndex {
public:
  /// \p Cache may be null.
  IdentifierIndex(llvm::ArrayRef<const DependencyScan *> Units,
                  CacheStore *Cache);

  /// Returns a bit for each unit, which is set if the unit might answer
  /// \p Query. Occurrences of the name in \p IgnoredFiles do not count.
  llvm::BitVector
  mayAnswer(const CrossTUQuery &Query,
            llvm::ArrayRef<llvm::StringRef> IgnoredFiles = {}) const;

private:
  /// Returns the units in which \p Name occurs in the \p Role, which is a
  /// member of IdentifierUse, or null for any occurrence.
  llvm::BitVector
  unitsMentioning(llvm::StringRef Name, bool IdentifierUse::*Role,
                  llvm::ArrayRef<llvm::StringRef> IgnoredFiles = {}) const;
  llvm::BitVector unitsThatMayPaste(llvm::StringRef Name) const;

  struct Entry {
    IdentifierUse Use;
    /// An index in Paths and Includers.
    unsigned File = 0;
  };
  /// These are sorted by the hash of the name.
  std::vector<Entry> Entries;
  std::vector<llvm::StringRef> Paths;
  /// For each file, the indices of the units that include it.
  std::vector<std::vector<unsigned>> Includers;

  struct Paste {
    llvm::GlobPattern Names;
    /// The files that have such a paste.
    std::vector<unsigned> Files;
  };
  /// These are keyed by the text of the pattern.
  llvm::StringMap<Paste> Pastes;
  /// Has a bit per unit, taken from the unit's DependencyScan.
  llvm::BitVector IsIncomplete;
};

} // namespace cutidy
