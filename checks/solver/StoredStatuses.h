// Follows the statuses that are stored in local variables.
#pragma once

#include "checks/solver/PathSummaries.h"

namespace cutidy {

/// What can become of a stored status. Each field is a node on some path.
struct StatusOutcome {
  unsigned Read = NoIndex;
  unsigned Asserted = NoIndex;
  /// The overwrite or return that it reaches with no read but in an assert.
  unsigned Lost = NoIndex;
  /// The same where `(void)status` counts as a read.
  unsigned LostUndismissed = NoIndex;
  /// Some read only passes it to a function, which may turn out to ignore it.
  bool IsReadByCallee = false;

  bool isOnlyAsserted() const {
    return Asserted != NoIndex && (Lost != NoIndex || Read == NoIndex);
  }
  bool isUnread() const {
    return Asserted == NoIndex && LostUndismissed != NoIndex;
  }
  bool operator==(const StatusOutcome &) const = default;
};

class StoredStatuses {
public:
  /// \p Success has the successRule.
  StoredStatuses(const Program &Code, const PathSummaries &Success)
      : Code(Code), Success(Success) {}

  /// Over all variants of a Store node.
  StatusOutcome outcomeOf(const FlowNode &Store);

private:
  struct Variable;
  void followAllIn(unsigned Function);
  void follow(const Variable &Local, llvm::ArrayRef<unsigned> Earliest);
  std::optional<StatusOutcome> endAt(unsigned Node, const Variable &Local,
                                     llvm::ArrayRef<unsigned> Earliest) const;
  unsigned sourceIndexOf(const ProgramNode &Node) const;

  const Program &Code;
  const PathSummaries &Success;
  llvm::DenseMap<unsigned, StatusOutcome> Outcomes;
};

} // namespace cutidy
