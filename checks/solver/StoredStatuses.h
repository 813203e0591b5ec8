// Follows the statuses that are stored in local variables.
#pragma once

#include "checks/solver/PathSummaries.h"

namespace cutidy {

/// What can become of a stored status. Each field is a node on some path.
struct Fate {
  unsigned Read = Nowhere;
  unsigned Asserted = Nowhere;
  /// The overwrite or return that it reaches with no read but in an assert.
  unsigned Lost = Nowhere;
  /// The same where `(void)status` counts as a read.
  unsigned LostUndismissed = Nowhere;

  bool isOnlyAsserted() const {
    return Asserted != Nowhere && (Lost != Nowhere || Read == Nowhere);
  }
  bool isUnread() const {
    return Asserted == Nowhere && LostUndismissed != Nowhere;
  }
  bool operator==(const Fate &) const = default;
};

class StoredStatuses {
public:
  /// \p Success has the successRule.
  StoredStatuses(const Program &Code, const Paths &Success)
      : Code(Code), Success(Success) {}

  /// Over all variants of a Store node.
  Fate fateOf(const FlowNode &Store);

private:
  struct Variable;
  void followAllIn(unsigned Routine);
  void follow(const Variable &Local, llvm::ArrayRef<unsigned> Earliest);
  std::optional<Fate> endAt(unsigned Node, const Variable &Local,
                            llvm::ArrayRef<unsigned> Earliest) const;
  unsigned sourceIndexOf(const ProgramNode &Node) const;

  const Program &Code;
  const Paths &Success;
  llvm::DenseMap<unsigned, Fate> Fates;
};

} // namespace cutidy
