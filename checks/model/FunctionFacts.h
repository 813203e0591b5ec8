// What a unit tells the solver about its functions: for each, its control flow
// reduced to the steps that can matter to an error.
#pragma once

#include "checks/model/Location.h"
#include "checks/platform/Functions.h"
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cutidy {

/// Names a function, or a function type, in the same way in every unit.
struct Symbol {
  uint64_t Id = 0;
  /// Unqualified. For a constructor, the name of its class.
  std::string Name;

  auto operator<=>(const Symbol &) const = default;
};

enum class CalleeKind : uint8_t {
  /// A function of this unit.
  Local,
  /// A function that another unit may define.
  External,
  /// A virtual method and all of its overriders.
  Virtual,
  /// Every function of one type whose address is taken.
  Pointer,
};

struct Callee {
  CalleeKind Kind = CalleeKind::Local;
  /// For Local: the index in UnitFacts::Functions.
  unsigned Function = 0;
  Symbol Target;
  /// False for destructors and operators, whose name a unit need not spell.
  bool IsCalledByName = true;
};

/// A status given to a function as an argument.
struct PassedArgument {
  /// The index in UnitFacts::Callees.
  unsigned Callee = 0;
  unsigned Parameter = 0;
};

enum class Step : uint8_t {
  /// A branch or a join.
  Pass,
  /// The operand is 1 if the result may tell the caller of a failure.
  Return,
  /// A throw, or a call to a noreturn function.
  Stop,
  /// Starts the side of a branch on which a status has failed.
  Failure,
  /// A runtime call has failed, or may have, and the last error says so.
  Tolerate,
  /// Code that a parse error hides. It may be the check.
  Unknown,
  /// The operand is an index in UnitFacts::Callees.
  Call,
  /// The same for a call that is given a status which has failed.
  CallWithStatus,
  /// A GPU call that reports through its result. Synchronize also waits.
  GpuCall,
  Synchronize,

  // The operand of these is a ErrorChannel.
  /// A launch or legacy call, which may leave an error.
  Raise,
  /// The error is taken and used.
  Read,
  /// The error is used and stays.
  Peek,
  /// The error is taken and dropped.
  Clear,

  // The operand of these numbers a local variable.
  /// A status is stored or, as by `|=`, added.
  Store,
  Load,
  LoadInAssert,
  /// `(void)status`.
  Dismiss,
  /// The old value is gone.
  Overwrite,

  // The operand of these numbers a condition that is tested more than once.
  /// Starts the side of a branch on which the condition has this value.
  AssumeTrue,
  AssumeFalse,
  /// Something that the condition reads has changed.
  Forget,
};

struct FlowNode {
  Step Kind = Step::Pass;
  unsigned Operand = 0;
  /// In the function's file; 0 where the step has no place.
  unsigned Line = 0;
  unsigned Column = 0;
  /// For Read, Peek and Load: the value only goes to this parameter, so it is
  /// dropped if that function ignores it.
  std::optional<PassedArgument> Receiver;
  std::vector<unsigned> Next;
};

/// A parameter that its function at most hands on.
struct ForwardedParameter {
  unsigned Index = 0;
  std::vector<PassedArgument> ForwardedTo;
};

struct FunctionFacts {
  /// The Id is 0 if no other unit can call the function.
  Symbol Self;
  /// Where the body begins: the same for each instantiation, and for each
  /// unit's copy of a function in a header.
  Location Where;
  /// The text of a template, as opposed to an instantiation.
  bool IsPattern = false;
  /// Runs with a last error of its own: a kernel, or the body of a thread.
  bool StartsThread = false;
  /// Other units can have callers of it, or of a copy of it.
  bool IsShared = false;
  /// False for destructors and operators, whose name a caller need not spell.
  bool IsCalledByName = true;
  /// The virtual methods that it implements, itself included.
  std::vector<uint64_t> Implements;
  std::vector<ForwardedParameter> ForwardedParameters;
  /// Node 0 is the entry. Nodes are in source order, as far as there is one.
  std::vector<FlowNode> Nodes;
  /// The first node of each catch handler.
  std::vector<unsigned> Handlers;
};

struct TakenAddress {
  /// The index in UnitFacts::Callees.
  unsigned Callee = 0;
  /// The Id that a Pointer callee of the function's type has.
  uint64_t Type = 0;
};

struct UnitFacts {
  std::vector<FunctionFacts> Functions;
  std::vector<Callee> Callees;
  std::vector<TakenAddress> TakenAddresses;
};

} // namespace cutidy
