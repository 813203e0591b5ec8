// Follows each status that is stored in a local variable, to find whether it is
// read, is read only by an assert, or can be lost. All variables of a function
// are analysed when one of them is first asked about.
#pragma once

#include "checks/solver/PathSummaries.h"
#include "llvm/ADT/DenseMap.h"

namespace cutidy {

/// What can become of a stored status. Each index is a node at which that
/// happens on some path, or NoIndex if it never does.
struct StatusOutcome {
  unsigned Read = NoIndex;
  unsigned Asserted = NoIndex;
  /// An overwrite or return that the status reaches unread. A read in an assert
  /// does not count.
  unsigned Lost = NoIndex;
  /// Like Lost, but `(void)status` counts as a read.
  unsigned LostUndismissed = NoIndex;
  /// Whether some read only passes the status to a function, which may turn out
  /// to ignore it.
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
  /// \p Success holds the summaries of successAutomaton.
  StoredStatuses(const Program &Code, const PathSummaries &Success)
      : Code(Code), Success(Success) {}

  /// Returns the outcome of \p Store, merged over all of its copies.
  StatusOutcome outcomeOf(const FlowNode &Store);

private:
  struct Variable;
  void followAllIn(unsigned Function);
  void follow(const Variable &Var, llvm::ArrayRef<unsigned> Earliest);
  std::optional<StatusOutcome>
  finalOutcomeAt(unsigned Node, const Variable &Var,
                 llvm::ArrayRef<unsigned> Earliest) const;
  unsigned sourceIndexOf(const ProgramNode &Node) const;

  const Program &Code;
  const PathSummaries &Success;
  llvm::DenseMap<unsigned, StatusOutcome> Outcomes;
};

} // namespace cutidy
