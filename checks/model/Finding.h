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

/// What a finding claims about the program. The solver retracts the finding
/// unless the claim holds.
enum class Claim : uint8_t {
  /// Nothing more: the finding stands.
  None,
  /// The error of a Raise node can be lost.
  ErrorLost,
  /// The error of a Raise node is read, but only after other GPU work.
  ErrorReadLate,
  /// The failure of a Tolerate node is read by the check of a later launch.
  ErrorMisattributed,
  /// The status of a Store node can go unread.
  StatusUnread,
  /// The status of a Store node is read by an assert and else can go unread.
  StatusOnlyAsserted,
  /// The receiver ignores its parameter.
  ReceiverIgnores,
};

struct Condition {
  Claim Kind = Claim::None;
  /// Indices in UnitFacts::Functions and in that function's nodes.
  unsigned Function = 0;
  unsigned Node = 0;
  PassedArgument Receiver;
  /// Whatever the claim, the finding falls if one of these always reads the
  /// last error. Indices in UnitFacts::Callees.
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
  Condition Holds;
  /// Set by the solver for a launch that a tolerated failure can reach: a check
  /// after it may fire although the launch is good.
  bool MayReadStaleError = false;
  FixCandidates Fixes;
};

} // namespace cutidy
