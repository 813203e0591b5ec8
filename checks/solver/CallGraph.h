// Who gets control when a routine returns.
#pragma once

#include "checks/solver/Program.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace cutidy {

/// A function in a header has a copy in each unit, and a template has one for
/// each instantiation. A copy that nothing calls says nothing about how the
/// function is used if another copy is called: it is *shadowed*, and its own
/// calls do not count.
class CallGraph {
public:
  CallGraph(const Program &Code,
            llvm::function_ref<bool(const LinkedFunction &)> HasUnseenCallers);

  /// Whether it may return to code that is out of sight, or to none.
  bool isOutermost(unsigned Function) const { return Outermost[Function]; }
  bool isShadowed(unsigned Function) const { return Shadowed[Function]; }
  /// Only a cycle of calls leads to it, and nothing calls that cycle.
  bool isOnlyReachedByCycle(unsigned Function) const {
    return !Reached[Function] && !Shadowed[Function];
  }
  /// The copies of a function that are not the text of a template.
  llvm::ArrayRef<unsigned> instancesOf(unsigned Function) const {
    return Groups[GroupOf[Function]];
  }

private:
  void groupCopies();
  void shadowUncalledCopies();
  void markReached();
  /// The other routines that \p Function calls, once for each call.
  llvm::SmallVector<unsigned> calleesOf(unsigned Function) const;

  const Program &Code;
  std::vector<unsigned> GroupOf;
  std::vector<std::vector<unsigned>> Groups;
  std::vector<unsigned> CallCounts;
  llvm::BitVector Outermost, Shadowed, Reached;
};

} // namespace cutidy
