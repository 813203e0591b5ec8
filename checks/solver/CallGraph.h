// Decides which callers count when a path returns from a function.
//
// An error that is pending at a return is lost unless every caller checks it.
// PathSummaries therefore has to know which functions return to no known
// caller, and which calls it should disregard.
#pragma once

#include "checks/solver/Program.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace cutidy {

/// One function in the source can have several copies in the Program: one for
/// each unit that includes its header, and one for each instantiation. If a.cu
/// calls an inline launch() and checks afterwards, the unused copy in b.cu must
/// not make launch() look like a function that nobody checks.
///
/// So a copy without callers is *shadowed* if another copy has callers, and so
/// is a template pattern that has instantiations. The calls that a shadowed
/// function makes do not count, which can shadow further functions.
class CallGraph {
public:
  CallGraph(const Program &Code,
            llvm::function_ref<bool(const LinkedFunction &)> HasUnseenCallers);

  /// Whether \p Function may return to code that the solver cannot see: it has
  /// no callers, starts a thread, or may be called by a unit that failed.
  bool isOutermost(unsigned Function) const { return Outermost[Function]; }
  bool isShadowed(unsigned Function) const { return Shadowed[Function]; }
  /// Whether \p Function has callers, but no outermost function leads to it. It
  /// is then in or below a cycle of calls that no known code enters.
  bool isOnlyReachedByCycle(unsigned Function) const {
    return !Reached[Function] && !Shadowed[Function];
  }
  /// Returns all copies of \p Function, except for template patterns.
  llvm::ArrayRef<unsigned> instancesOf(unsigned Function) const {
    return Groups[GroupOf[Function]];
  }
  /// Returns the other functions that \p Function calls, once for each call.
  llvm::ArrayRef<unsigned> calleesOf(unsigned Function) const {
    return llvm::ArrayRef(Callees).slice(FirstCallee[Function],
                                         FirstCallee[Function + 1] -
                                             FirstCallee[Function]);
  }
  /// Functions that call each other have the same rank. Any other callee has a
  /// lower rank than its caller.
  unsigned rankOf(unsigned Function) const { return Ranks[Function]; }

private:
  void groupCopies();
  void shadowUncalledCopies();
  void markReached();
  void rank();

  const Program &Code;
  /// The callees of one function after another, and where each one's begin.
  std::vector<unsigned> Callees, FirstCallee = {0};
  std::vector<unsigned> Ranks;
  /// A group holds the copies of one function. GroupOf gives each function's
  /// index in Groups.
  std::vector<unsigned> GroupOf;
  std::vector<std::vector<unsigned>> Groups;
  /// For each function, the number of calls from other, unshadowed functions.
  std::vector<unsigned> CallCounts;
  llvm::BitVector Outermost, Shadowed, Reached;
};

} // namespace cutidy
