#pragma once

#include "checks/model/Fix.h"
#include "checks/model/FunctionFacts.h"
#include "checks/model/Location.h"
#include <string>
#include <vector>

namespace cutidy {

struct Note {
  Location Where;
  std::string Message;

  auto operator<=>(const Note &) const = default;
};

/// A node in the flow graph of one of a unit's functions.
struct NodeRef {
  /// The index in UnitFacts::Functions.
  unsigned Function = 0;
  /// The index in that function's nodes.
  unsigned Node = 0;
};

/// What has to be true of the whole program for a finding to stand. The solver
/// retracts the finding otherwise. An empty claim always holds.
struct Claim {
  /// The rule of the finding's check must hold at this node.
  std::optional<NodeRef> Node;
  /// The function that receives this argument must ignore it.
  std::optional<PassedArgument> IgnoredArgument;
  /// None of these may always read the last error. They are indices in
  /// UnitFacts::Callees.
  std::vector<unsigned> UnlessReadBy;
};

struct Finding {
  std::string Check;
  Location Where;
  std::string Message;
  std::vector<Note> Notes;
  /// The function called or the kernel launched, as it is written.
  std::string Callee;
  /// The qualified name of the named function that holds the finding.
  std::string Function;
  /// The tokens of the call without spaces and comments, which reformatting
  /// does not change.
  std::string Code;
  /// How many bytes of the file the call covers.
  unsigned Length = 0;
  /// The finding says that the site was not analysed, so it is withdrawn if
  /// another unit did analyse the site.
  bool IsAboutUnseenSite = false;
  /// Casting the call to void tells the check that the code is meant so.
  bool IsSilencedByVoidCast = false;
  Claim Claimed;
  /// Set by the solver for a launch that a tolerated failure can reach: a check
  /// after it may fire although the launch is good.
  bool MayReadStaleError = false;
  FixCandidates Fixes;
};

} // namespace cutidy
