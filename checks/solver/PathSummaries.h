// Asks one question of all paths that start at any node of a program.
//
// A question is an automaton with two states, given by a PathAutomaton. For
// each node and state, a set of bits says how the paths from there can end.
// Bits flow backwards and only grow, so each node changes a few times at most,
// and a call needs no more than the bits of its callee's entry.
#pragma once

#include "checks/solver/CallGraph.h"
#include <array>
#include <functional>
#include <optional>

namespace cutidy {

/// What a node does to a path.
enum class Transition : uint8_t {
  /// It goes on, through the callee if there is one.
  Pass,
  /// It goes on in the second state.
  Turn,
  /// It is what the question looks for.
  Accept,
  /// It ends well.
  Settle,
  /// It ends the program, or throws.
  Stop,
  /// It does not count.
  Ignore,
};

struct PathAutomaton {
  std::function<Transition(const ProgramNode &, bool HasTurned)> TransitionAt;
  /// A path is also accepted if it leaves the outermost caller, or never ends.
  bool AcceptsUnsettled = false;
  /// A path that has not turned ends where it tells a caller of a failure.
  bool HeedsResults = false;
};

/// The nodes of one path that are worth showing.
struct Witness {
  /// The node that accepts, or the return.
  unsigned Last = NoIndex;
  unsigned Turn = NoIndex;
  /// The call in which the path turns, or else is accepted.
  unsigned Through = NoIndex;
  unsigned Synchronize = NoIndex;
};

/// How the paths from a node end, up to the return of its routine.
struct PathOutcomes {
  enum Bit : uint8_t {
    Returns,
    ReturnsTurned,
    Accepted,
    ReturnsResult,
    Settled,
    Stopped,
  };
  uint8_t Bits = 0;
  /// One example for each of the first three bits.
  std::array<Witness, 3> Witnesses;

  bool has(Bit Wanted) const { return Bits >> Wanted & 1; }
  bool returns() const {
    return has(Returns) || has(ReturnsTurned) || has(ReturnsResult);
  }
};

/// The part of an accepted path that lies in one routine.
struct PathSegment {
  /// The origin, or the call that the previous leg returns to.
  unsigned Start = NoIndex;
  Witness Seen;
  /// Whether the leg ends by returning, and in which state.
  std::optional<bool> ReturnsTurned;
};

class PathSummaries {
public:
  PathSummaries(const Program &Code, const CallGraph &Calls,
                PathAutomaton Automaton);

  const PathOutcomes &after(unsigned Node, bool HasTurned = false) const {
    return After[Node][HasTurned];
  }
  PathOutcomes ofCallTo(unsigned Function, bool HasTurned = false) const {
    return from(Code.entryOf(Function), HasTurned);
  }

  /// The first legs of an accepted path that starts after \p Origin; empty if
  /// there is none. It returns to the callers of \p Function.
  llvm::SmallVector<PathSegment> accepted(unsigned Origin,
                                          unsigned Function) const;

  /// Calls \p Visit for the nodes on all paths that start after \p Origins.
  /// ToCallers says that a return from there would go to every caller.
  void
  walk(llvm::ArrayRef<unsigned> Origins,
       llvm::function_ref<void(unsigned Node, bool ToCallers)> Visit) const;

private:
  PathOutcomes from(unsigned Node, bool HasTurned) const;
  PathOutcomes throughCall(unsigned Node, bool HasTurned) const;
  void computeOutcomes();
  void findAcceptingCallers();
  std::vector<unsigned> functionsInEndlessCycles() const;
  /// A path that is accepted before its routine returns.
  std::optional<PathSegment> acceptedHere(unsigned Node, bool HasTurned) const;

  const Program &Code;
  const CallGraph &Calls;
  PathAutomaton Automaton;
  std::vector<std::array<PathOutcomes, 2>> After;
  /// By routine and state: how an accepted path goes on from a return. Its
  /// start is NoIndex for an outermost routine.
  std::vector<std::array<std::optional<PathSegment>, 2>> CallerSegments;
};

} // namespace cutidy
