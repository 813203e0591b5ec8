// The interface through which a check tells the solver which findings to keep.
//
// A check that cannot judge a site from one function alone reports it with a
// claim about a node of the flow graph, and provides a rule that decides such
// claims. Most rules derive from PathRule.
#pragma once

#include "checks/model/Finding.h"
#include "checks/solver/ProgramAnalyses.h"
#include "checks/solver/QueryCollector.h"
#include <optional>
#include <vector>

namespace cutidy {

using NoteList = std::vector<Note>;

/// The node that a finding makes its claim about.
struct ClaimedNode {
  const Finding &Found;
  /// The index of the LinkedFunction that holds it.
  unsigned Function;
  const FlowNode &Node;
};

class ClaimRule {
public:
  virtual ~ClaimRule() = default;

  /// Returns nothing if the claim is false, and else the notes that show why it
  /// holds.
  virtual std::optional<NoteList> decide(const ClaimedNode &Origin,
                                         ProgramAnalyses &Analyses) const = 0;

  /// Whether the claim is false whichever units are added to the program. Such
  /// a finding is dropped before its fixes are built. In doubt, return false.
  virtual bool isFalseInAnyProgram(const ClaimedNode &Origin,
                                   ProgramAnalyses &Analyses) const = 0;

  /// Adds to \p Queries what other units could change about the decision.
  /// \p Holds says whether the claim holds in the units seen so far.
  virtual void addQueries(const ClaimedNode &Origin, bool Holds,
                          ProgramAnalyses &Analyses,
                          QueryCollector &Queries) const = 0;

  /// Changes the message or the notes of \p Found, whose claim holds.
  virtual void reword(Finding & /*Found*/, const ClaimedNode & /*Origin*/,
                      ProgramAnalyses & /*Analyses*/) const {}
};

} // namespace cutidy
