// Tells whether the handling of a failure throws, and where that exception
// goes. The flow graphs have no edges for exceptions, so this works from the
// `try` around each node.
#pragma once

#include "checks/solver/PathSummaries.h"
#include <map>

namespace cutidy {

class Exceptions {
public:
  /// The summaries are those of terminationAutomaton and endsErrorAutomaton.
  Exceptions(const Program &Code, const CallGraph &Calls,
             const PathSummaries &Terminations, const PathSummaries &Ends);

  /// Which throws to look for.
  enum class Search : uint8_t {
    Any,
    /// Those before which nothing clears the last error.
    Uncleared,
    /// Also each call whose body no unit has shown so far.
    Possible,
  };

  /// Returns the nodes after \p Start that run only because of a failure.
  llvm::SmallVector<unsigned> handlingAfter(unsigned Start,
                                            Search Wanted = Search::Any) const;
  /// Returns one of those nodes that throws, or NoIndex.
  unsigned throwAfter(unsigned Start, Search Wanted);

  /// Whether the program goes on with its work after those nodes.
  bool rejoinsAfter(unsigned Start) const;

  bool isInTry(unsigned Node) const {
    return Code.node(Node).Source && Code.node(Node).Source->Try;
  }
  /// Returns the Catch nodes of the `try` around \p Node.
  llvm::ArrayRef<unsigned> handlersOf(unsigned Node) const;

  /// Whether an exception that leaves \p Function can end in std::terminate,
  /// going by the callers in its own unit.
  bool terminates(unsigned Function) const { return Terminating[Function]; }
  /// Returns the call through which it does, or NoIndex if \p Function is
  /// itself the one that must not throw.
  unsigned terminatingCallOf(unsigned Function) const {
    return TerminatingCalls[Function];
  }

private:
  /// Whether \p Node can be reached although nothing has failed.
  bool isOnSuccess(unsigned Node) const;
  void findTerminating(const CallGraph &Calls);
  bool clears(const ProgramNode &Node) const;
  bool throwsAt(unsigned Node, Search Wanted);
  bool throwsOnFailure(unsigned Function, Search Wanted);

  const Program &Code;
  const PathSummaries &Terminations, &Ends;
  /// This is filled for a function when it is first asked about.
  mutable llvm::DenseSet<const FlowNode *> OnSuccess;
  /// The key is a function and the number of a `try`.
  llvm::DenseMap<std::pair<unsigned, unsigned>, llvm::SmallVector<unsigned, 1>>
      Handlers;
  std::map<std::pair<unsigned, Search>, bool> Throwing;
  llvm::BitVector Terminating;
  std::vector<unsigned> TerminatingCalls;
};

} // namespace cutidy
