// A diagnostic of one check, as plain data that outlives the parse.
//
// A check sees only one unit, so it reports every candidate, with a Claim that
// says what else has to be true. The solver later keeps or retracts the
// finding.
#pragma once

#include "checks/model/Fix.h"
#include "checks/model/FunctionFacts.h"
#include "checks/model/Location.h"
#include <optional>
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

  bool operator==(const NodeRef &) const = default;
};

/// What has to be true of the whole program for a finding to be reported. The
/// solver retracts the finding otherwise. An empty claim always holds.
struct Claim {
  /// The rule of the finding's check must hold at this node.
  std::optional<NodeRef> Node;
  /// The function that receives this argument must ignore it.
  std::optional<PassedArgument> IgnoredArgument;
  /// The claim is false if one of these functions reads the last error on all
  /// of its paths. They are indices in UnitFacts::Callees.
  std::vector<unsigned> UnlessReadBy;
  /// The rule may reword the finding from what follows this node. That has no
  /// bearing on whether the claim holds, so no further unit is parsed for it.
  std::optional<NodeRef> Context;
  /// What else the check has to tell its own rule.
  uint8_t Flags = 0;
  /// This function, an index in UnitFacts::Callees, must have a WrappedCall.
  std::optional<unsigned> Wrapper;

  bool operator==(const Claim &) const = default;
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
  /// Whether a cast of the call to void suppresses the finding.
  bool IsSilencedByVoidCast = false;
  Claim Claimed;
  /// If the fault is in the body of one of the project's macros or check
  /// functions, this is where. All uses of that share it.
  std::optional<Location> Cause;
  FixCandidates Fixes;
  /// If Function is overloaded, the tokens of its parameter list.
  std::string Overload;
  /// The bytes of the file that the body of Function covers, if it is there.
  unsigned BodyOffset = 0;
  unsigned BodyLength = 0;
  /// Whether Callee is a kernel.
  bool IsLaunch = false;

  /// Returns the file that the chosen fix changes.
  const std::string &fixedFile() const {
    return Fixes.chosen() && !Fixes.chosenInPlace() ? Fixes.chosen()->MacroFile
                                                    : Where.File;
  }
  /// Whether it has its cause, and any fix, in common with other findings.
  bool sharesCause() const { return Cause && !Fixes.chosenInPlace(); }

  bool operator==(const Finding &) const = default;
};

} // namespace cutidy
