// What a unit tells the solver about its functions, as plain data with no AST.
//
// Each function is reduced to a flow graph. A node is one Step that can matter
// to an error, such as a launch, a read of the last error or a call, and all
// other code is left out. FactsBuilder makes these graphs, and the solver links
// those of all units into one Program.
#pragma once

#include "checks/model/Location.h"
#include "checks/model/Reaction.h"
#include "checks/platform/Functions.h"
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cutidy {

/// Identifies a function, or a function type, in the same way in every unit.
struct Symbol {
  uint64_t Id = 0;
  /// The unqualified name. A constructor has the name of its class.
  std::string Name;
  /// For a method, the name of its class, and for a function type that of a
  /// class in it. A unit that defines, overrides or directly calls it has to
  /// spell that, even if it need not spell Name.
  std::string Class;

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
  /// A function of the runtime that returns the last error, and clears it or
  /// leaves it. It is a callee only where it is called indirectly.
  TakesLastError,
  PeeksLastError,
};

/// The target of a call, which the Linker resolves once all units are known.
struct Callee {
  CalleeKind Kind = CalleeKind::Local;
  /// For Local: the index in UnitFacts::Functions.
  unsigned Function = 0;
  Symbol Target;
  /// False for destructors and operators, whose name a unit need not spell.
  bool IsCalledByName = true;
  /// For Pointer: identifies the parameter or field that is called, or is 0.
  /// See TakenAddress::Holder.
  uint64_t Holder = 0;
  /// False for a virtual method whose name is written out where it is declared,
  /// and so is in its overriders too.
  bool MayBePasted = true;
  /// For an External method: the file of its class, if that has no definition
  /// of it in any #if branch. Each user of the class spells its names there.
  std::string DeclaredOnlyIn;
  /// For Pointer: whether the signature has a type of a GPU library.
  bool HasGpuType = false;
  /// For Pointer: false for a std::function or a pointer to a member.
  bool IsPlainPointer = false;

  bool operator==(const Callee &) const = default;
};

/// A status given to a function as an argument.
struct PassedArgument {
  /// The index in UnitFacts::Callees.
  unsigned Callee = 0;
  unsigned Parameter = 0;

  bool operator==(const PassedArgument &) const = default;
};

/// What a FlowNode does. For example, the body
///
///   kernel<<<1, 1>>>();
///   if (verbose) report();
///   CHECK(cudaGetLastError());
///
/// has a Raise, then a Call on one of two paths, then a Read. The meaning of
/// FlowNode::Operand depends on the step, and is given below.
enum class Step : uint8_t {
  /// Does nothing. It is a point where paths fork or join.
  Pass,
  /// Leaves the function. The operand is a ReturnKind.
  Return,
  /// A throw, or a call to a noreturn function. The operand is a StopKind.
  Stop,
  /// Starts the side of a branch on which a status has failed. The operand is a
  /// FailureKind.
  Failure,
  /// Starts the paths on which one particular call has failed. The operand is
  /// an index in UnitFacts::Callees if the call is to a function of the project
  /// and any error that this left is still there. Otherwise it is NoCallee.
  CallFails,
  /// A runtime call has failed, or may have, and has set the last error. The
  /// program tolerates that failure if it goes on without clearing it.
  Tolerate,
  /// Unresolved code that may read the last error, such as `CHECK_LAUNCH();`
  /// from a missing header. The operand is an index in
  /// FunctionFacts::UnresolvedNames.
  Undecided,
  /// A worker thread leaves an OpenMP region, and its last error with it.
  ThreadEnds,
  /// Starts a catch handler. The operand is the number of its `try`.
  Catch,
  /// Something that waits for the device, or may.
  Wait,
  /// A call to a function. The operand is an index in UnitFacts::Callees.
  Call,
  /// Like Call, but one argument is a status that has failed, or may have.
  CallWithStatus,
  /// A GPU call that returns a status. Synchronize also waits for the device.
  GpuCall,
  Synchronize,

  // The operand of these is an ErrorChannel.
  /// A launch or legacy call, which may leave an error.
  Raise,
  /// The error is used and cleared: `CHECK(cudaGetLastError())`.
  Read,
  /// The error is used but not cleared: `CHECK(cudaPeekAtLastError())`.
  Peek,
  /// The error is cleared without being used: `cudaGetLastError();`.
  Clear,

  // The operand of these is the number of a local variable.
  /// A status is stored in the variable, or added to it as by `|=`.
  Store,
  /// The variable is read.
  Load,
  /// The variable is read inside an assert, which NDEBUG removes.
  LoadInAssert,
  /// The variable is discarded on purpose: `(void)status`.
  Dismiss,
  /// The variable is assigned, so its old value is lost.
  Overwrite,

  // The operand of these is the number of a condition. They let
  // splitCorrelatedBranches remove paths on which two tests of it disagree.
  /// Starts the side of a branch on which the condition has this value.
  AssumeTrue,
  AssumeFalse,
  /// Something that the condition reads has changed, so its value is unknown.
  Forget,
};

constexpr unsigned NoCallee = ~0U;

enum class StopKind : uint8_t { Exits, Throws, Unknown };

/// Whether it is a GPU library's status that has failed, or the project's code.
enum class FailureKind : uint8_t { Status, OwnCode };

/// What a returned value says to the caller, from the least alarming on.
enum class ReturnKind : uint8_t {
  /// There is no value, it is the one for success, or it is text for people.
  Plain,
  /// It is a bare `return;`, which skips the rest of the function.
  Early,
  /// It is zero or `true`, but the function ends by returning something else.
  Unusual,
  /// It is an object or a floating-point number at the function's end, which
  /// is more likely the result of its work than a verdict.
  Result,
  /// It is anything else that is not a constant.
  MayFail,
  /// It is null, `false` or a number other than zero.
  Fails,
};

struct FlowNode {
  Step Kind = Step::Pass;
  unsigned Operand = 0;
  /// The position in the function's file, or 0 if the step has none.
  unsigned Line = 0;
  unsigned Column = 0;
  /// Set on a Read, Peek or Load whose value is only passed to this parameter.
  /// The value counts as unused if the callee ignores that parameter.
  std::optional<PassedArgument> Receiver;
  /// The successors, as indices in FunctionFacts::Nodes.
  std::vector<unsigned> Next;
  /// Set on a Clear or Read that a library makes on its own, as Thrust does.
  bool IsInLibrary = false;
  /// Set on the Clear with which an older runtime begins each call and launch.
  bool IsOverwrite = false;
  /// The number of the innermost `try` block around the step, or 0.
  unsigned Try = 0;
  /// Set on the Read or Peek of the runtime header's non-fatal launch check.
  bool OnlyReports = false;
  /// Set on a call whose result is no status, and is discarded.
  bool DropsResult = false;
  /// Set on the Stop of an assert that fails.
  bool IsAssertion = false;

  bool isGpuFailure() const {
    return Kind == Step::Failure && FailureKind(Operand) == FailureKind::Status;
  }
  bool operator==(const FlowNode &) const = default;
};

/// A parameter that its function never looks at, although it may pass it to
/// other functions.
struct ForwardedParameter {
  unsigned Index = 0;
  std::vector<PassedArgument> ForwardedTo;

  bool operator==(const ForwardedParameter &) const = default;
};

/// A statement, such as a `try` block, inside which other constraints hold
/// than in the rest of its function.
struct ConstrainedRegion {
  Location Begin;
  Location End;
  ConstraintSet Adds = 0;
  ConstraintSet Lifts = 0;

  bool operator==(const ConstrainedRegion &) const = default;
};

struct FunctionFacts {
  /// The function's own symbol. Its Id is 0 if no other unit can call it.
  Symbol Self;
  /// The Id that it would have under `extern "C"`, or 0. A missing header or an
  /// inactive #if may have hidden the declaration that says so.
  uint64_t IdInC = 0;
  /// Where the body begins. This is the same for each instantiation, and for
  /// each unit's copy of a function in a header.
  Location Where;
  /// Whether this is a template as it is written, and not an instantiation.
  bool IsPattern = false;
  bool IsMain = false;
  /// Whether it has a last error of its own, as a kernel or the body of a
  /// thread does. No caller can read an error that it leaves.
  bool StartsThread = false;
  /// Whether other units can call it, or have a copy of it that they call.
  bool IsShared = false;
  /// False for destructors and operators, whose name a caller need not spell.
  bool IsCalledByName = true;
  bool IsVirtual = false;
  /// Whether its signature has a type of a GPU library.
  bool HasGpuType = false;
  /// The Ids of the virtual methods that it overrides, and its own.
  std::vector<uint64_t> Implements;
  std::vector<ForwardedParameter> ForwardedParameters;
  /// Node 0 is the entry. Nodes are in source order, as far as there is one.
  std::vector<FlowNode> Nodes;
  /// The other entries: the first node of each catch handler, and that of the
  /// worker threads of OpenMP regions.
  std::vector<unsigned> Handlers;
  std::vector<std::string> UnresolvedNames;

  /// The constraints that follow from what kind of function it is.
  ConstraintSet Constraints = 0;
  /// An outer region comes before those in it.
  std::vector<ConstrainedRegion> Regions;
  /// Whether it is host code whose caller can take no exception: a function
  /// with C linkage, or the body of a thread.
  bool HasForeignCaller = false;
  /// Whether an exception that leaves it is certain to end the program.
  bool IsNoexcept = false;
  /// Whether a unit that has no copy of it can call it.
  bool IsExported = false;
  /// The ways to stop that a parse error keeps out of Nodes.
  Reaction UnseenStops;
  /// A GPU call of whose failure nothing but the function's result tells.
  std::optional<Location> WrappedCall;
  /// The Ids of the other instantiations that this one stands for.
  std::vector<uint64_t> MergedIds;

  /// Returns the last node to which \p First leads without a fork.
  const FlowNode &endOfRun(const FlowNode &First) const {
    // Following only later nodes keeps a loop from being followed for ever.
    const FlowNode *Last = &First;
    while (Last->Kind != Step::Stop && Last->Next.size() == 1 &&
           &Nodes[Last->Next.front()] > Last)
      Last = &Nodes[Last->Next.front()];
    return *Last;
  }
  bool operator==(const FunctionFacts &) const = default;
};

/// A function whose address is taken, and which an indirect call may thus run.
struct TakenAddress {
  /// The index in UnitFacts::Callees.
  unsigned Callee = 0;
  /// The Id that a Pointer callee of the function's type has.
  uint64_t Type = 0;
  /// If this is not 0, it identifies the only place to which the address goes:
  /// a parameter that is called and never stored, or a field. No other indirect
  /// call can then run the function, unless some unit copies that field.
  uint64_t Holder = 0;
  /// The name of the holder, if it is a field.
  std::string Field;
  /// Whether it is the call operator of an object that no plain pointer can
  /// hold, such as a lambda with captures.
  bool IsFunctor = false;
};

/// A function that is handed to a library which calls it, as to atexit.
struct RegisteredFunction {
  /// The index in UnitFacts::Callees.
  unsigned Callee = 0;
  ConstraintSet Constraints = 0;
};

struct UnitFacts {
  std::vector<FunctionFacts> Functions;
  std::vector<Callee> Callees;
  std::vector<TakenAddress> TakenAddresses;
  /// The fields whose function pointers may get to other places. See
  /// TakenAddress::Holder.
  std::vector<uint64_t> CopiedFields;
  std::vector<RegisteredFunction> Callbacks;
  /// The constraints on all of the unit, as when it includes Python.h.
  ConstraintSet Constraints = 0;
  bool DefinesMain = false;
  /// Whether code of its own that runs after `main` may wait for the device.
  bool WaitsAtExit = false;
};

} // namespace cutidy
