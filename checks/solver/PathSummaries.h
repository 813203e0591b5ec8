// Answers questions such as "is there a path from this launch on which its
// error is never read?", across calls.
//
// The question is a PathAutomaton, which looks at each node of a path and lets
// the path continue, ends it, or accepts it. It has two states, so it can
// remember one event, such as "the error has been erased".
#pragma once

#include "checks/solver/CallGraph.h"
#include <array>
#include <functional>
#include <memory>
#include <optional>

namespace cutidy {

/// What an automaton does with a path at one node.
enum class Transition : uint8_t {
  /// The path continues, through the callee if the node is a call.
  Continue,
  /// The path continues in the second state. There is no way back.
  EnterSecondState,
  /// The path is one that the automaton looks for, and so shows a mistake.
  Accept,
  /// The path ends without a mistake, for example because the error is read.
  EndSafely,
  /// The path ends because the program exits or throws.
  Stop,
  /// The path is dropped, and contributes no outcome.
  Ignore,
};

struct PathAutomaton {
  /// Returns what happens at a node. Every path starts in the first state.
  std::function<Transition(const ProgramNode &, bool InSecondState)>
      TransitionAt;
  /// Whether to accept also a path that returns from an outermost function, and
  /// a node from which no path has any outcome, as in an endless loop.
  bool AcceptsUnfinished = false;
  /// Whether a path in the first state ends where it leaves its starting
  /// function, or a caller of that, with a result of at least this kind.
  std::optional<ReturnKind> EndsAtFailureReturn;
  /// If this is set, a path that leaves its starting function, or a caller of
  /// that, goes on only after the calls for which it is true.
  std::function<bool(const ProgramNode &Call)> ReturnsTo;
  /// Whether a host callback can only end a path, and not make it accepted.
  /// That is a target of an indirect call whose unit has no GPU code. Targets
  /// are matched by type alone, which is too weak a reason to blame such a
  /// unit.
  bool TrustsHostCallbacks = false;
};

/// The nodes of one example path that are worth a note. Each may be NoIndex.
struct Witness {
  /// The node that accepts, or the return.
  unsigned Last = NoIndex;
  /// The node at which the path enters the second state.
  unsigned StateChange = NoIndex;
  /// The call inside which the path changes state, or else is accepted.
  unsigned ViaCall = NoIndex;
  /// The first call that waits for the device while the path is in the first
  /// state.
  unsigned Synchronize = NoIndex;
};

/// The ways in which the paths from a node can end, up to the return of its
/// function.
struct PathOutcomes {
  enum Bit : uint8_t {
    /// A path returns in the first state.
    Returns,
    ReturnsInSecondState,
    Accepted,
    /// A path returns in the first state with a result that may report a
    /// failure. This replaces Returns if EndsAtFailureReturn is set.
    ReturnsFailure,
    EndedSafely,
    Stopped,
  };
  uint8_t Bits = 0;
  /// An example path for each of the first three bits.
  std::array<Witness, 3> Witnesses;

  bool has(Bit Wanted) const { return Bits >> Wanted & 1; }
  bool returns() const {
    return has(Returns) || has(ReturnsInSecondState) || has(ReturnsFailure);
  }
  static Bit returnBitFor(bool InSecondState) {
    return InSecondState ? ReturnsInSecondState : Returns;
  }
};

/// The part of an accepted path that lies in one function and its callees.
struct PathSegment {
  /// The origin of the path, or the call to which the previous segment returns.
  unsigned Start = NoIndex;
  Witness Nodes;
  /// Set if the segment ends by returning: true in the second state, and false
  /// in the first.
  std::optional<bool> ReturnState;
};

/// Stands for any number of returns from a function to its callers.
constexpr unsigned AnyReturns = ~0U;

/// Where paths start, and how often they may return to a caller.
struct PathOrigin {
  unsigned Node = NoIndex;
  unsigned MaxReturns = AnyReturns;
};

/// Runs an automaton over all paths without enumerating them, in two passes.
///
/// The first pass computes the PathOutcomes of each node and state. Outcomes
/// flow backwards from the nodes that end a path. A call needs only those of
/// its callee's entry, which are the callee's summary. Bits are only ever
/// added, so each node changes a few times at most and the time is linear, even
/// with recursion.
///
/// The second pass handles the paths that return from the function in which
/// they began. It finds, for each function and state, whether some chain of
/// callers goes on to accept the path.
///
/// Most functions are on no path that a finding asks about, so both passes take
/// up a function only when it is needed. No result depends on the order in
/// which that happens.
class PathSummaries {
public:
  PathSummaries(const Program &Code, const CallGraph &Calls,
                PathAutomaton Automaton)
      : Code(Code), Calls(Calls), Automaton(std::move(Automaton)),
        Summaries(Code.functionCount()) {}

  /// Returns the outcomes of the paths that start just after \p Node.
  const PathOutcomes &after(unsigned Node, bool InSecondState = false) const;
  /// Returns the outcomes of the paths that start at the entry of \p Function.
  PathOutcomes ofCallTo(unsigned Function, bool InSecondState = false) const {
    return outcomesAt(Code.entryOf(Function), InSecondState);
  }

  /// Returns the first few segments of an accepted path that starts after
  /// \p Origin, or none if there is no such path. A path that returns continues
  /// in the callers of \p Function.
  llvm::SmallVector<PathSegment> accepted(unsigned Origin,
                                          unsigned Function) const;
  /// Returns how often a path from \p Origin can return and still be the one
  /// that accepted() prefers. What lies beyond that cannot change its result.
  unsigned returnsThatMatter(unsigned Origin) const;

  /// Whether one more host callback could change the outcomes of \p Call.
  bool dependsOnHostCallbacks(const ProgramNode &Call) const;

  /// Calls \p Visit for the nodes on all paths that start after \p Origins.
  /// ToCallers is true if a return from the node's function continues in every
  /// caller, and false if the walk entered that function through a call, or if
  /// the node is a return at which the path ends.
  void
  walk(llvm::ArrayRef<PathOrigin> Origins,
       llvm::function_ref<void(unsigned Node, bool ToCallers)> Visit) const;

private:
  /// How a path that returns from a function goes on to be accepted.
  struct Continuation {
    /// Its Start is NoIndex if no known caller is left.
    PathSegment Segment;
    /// How often the path returns again.
    unsigned Returns = 0;
  };
  /// All that is known about one function. The arrays are indexed by state.
  struct Summary {
    std::vector<std::array<PathOutcomes, 2>> After;
    bool HasSearchedCallers = false;
    std::array<std::optional<Continuation>, 2> InCallers;
  };

  // PathSummaries.cpp has the first pass.
  Summary &summaryOf(unsigned Function) const;
  void computeOutcomes(llvm::ArrayRef<unsigned> Cycle) const;
  /// Returns the outcomes of the paths that start at \p Node and include it.
  PathOutcomes outcomesAt(unsigned Node, bool InSecondState) const;
  PathOutcomes ofCallee(const ProgramNode &Call, bool InSecondState) const;
  PathOutcomes throughCall(unsigned Node, bool InSecondState) const;

  // PathsInCallers.cpp has the second.
  bool returnsTo(unsigned Call) const {
    return !Automaton.ReturnsTo || Automaton.ReturnsTo(Code.node(Call));
  }
  llvm::SmallVector<unsigned> callsReturnedTo(unsigned Function) const;
  const std::optional<Continuation> &continuationOf(unsigned Function,
                                                    bool InSecondState) const;
  void searchCallers(unsigned Function) const;
  std::optional<PathSegment> acceptedOnReturn(unsigned Function,
                                              bool InSecondState) const;
  /// Returns a path after \p Node that is accepted before its function returns,
  /// if there is one.
  std::optional<PathSegment> acceptedBeforeReturn(unsigned Node,
                                                  bool InSecondState) const;
  bool leadsIntoEndlessCycle(unsigned Function) const;

  const Program &Code;
  const CallGraph &Calls;
  PathAutomaton Automaton;
  mutable std::vector<std::unique_ptr<Summary>> Summaries;
  /// For each function, the calls through which a path can return for ever.
  mutable std::vector<unsigned> EndlessCallCounts;
};

} // namespace cutidy
