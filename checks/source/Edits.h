// Combines the text edits of several fixes to one file, and applies them.
#pragma once

#include "checks/model/Fix.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <map>
#include <set>
#include <string>
#include <vector>

namespace cutidy {

/// Collects groups of edits to one file, and refuses those that conflict.
class EditSet {
public:
  /// Adds all of \p Group, or none if one of its edits changes or falls inside
  /// text that an earlier edit replaces. Returns whether it added them.
  bool add(llvm::ArrayRef<Edit> Group);

  /// Returns the edits as joinEdits does.
  std::vector<Edit> joined() const;

private:
  bool conflicts(const Edit &Change) const;

  std::vector<Edit> Edits;
  /// The length of each replaced range, by its offset.
  std::map<unsigned, unsigned> Replaced;
  std::set<unsigned> Insertions;
};

/// Sorts \p Edits, which must not overlap, and merges those that touch.
/// Insertions at the same offset keep their order.
std::vector<Edit> joinEdits(std::vector<Edit> Edits);

/// \p Edits must be sorted and must not overlap.
std::string applyEdits(llvm::StringRef Text, llvm::ArrayRef<Edit> Edits);

} // namespace cutidy
