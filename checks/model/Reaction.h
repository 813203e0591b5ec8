// What an error check does on a failure, and what the code around it permits.
#pragma once

#include <cstdint>

namespace cutidy {

/// What a check may do on a failure, besides logging it.
struct Reaction {
  /// It ends the process.
  bool Exits = false;
  /// It throws, or raises an error in a host such as MATLAB.
  bool Throws = false;
  /// It returns from the function that uses it, or jumps to a label there.
  bool Leaves = false;

  /// The reaction of a check that stops, in a way that cannot be seen.
  static Reaction unknownStop() { return {.Exits = true, .Throws = true}; }

  bool stops() const { return Exits || Throws; }
  bool isFatal() const { return stops() || Leaves; }

  Reaction &operator|=(const Reaction &Other) {
    Exits |= Other.Exits;
    Throws |= Other.Throws;
    Leaves |= Other.Leaves;
    return *this;
  }
  bool operator==(const Reaction &) const = default;
};

/// A fact about a piece of code that limits the checks which a fix may add
/// there. Each also holds for what that code calls.
enum Constraint : uint8_t {
  /// It cleans up, as a destructor does, and has to run to its end.
  Teardown = 1,
  /// It has to return, as a noexcept function has promised to.
  NoExit = 2,
  /// Nothing would catch an exception.
  NoThrow = 4,
  /// It runs while the process exits, when the runtime may be unloading.
  AtExit = 8,
  /// It runs in someone else's process.
  Hosted = 16,
  /// That host turns an exception into an error of its own.
  HostCatches = 32,
  /// It replaces something that an object has released. After an exception, the
  /// object's destructor would release that again.
  Rebuilding = 64,
  /// Its function is meant to return the failure, and to do nothing worse.
  NoStop = 128,
};

/// Any number of Constraints, joined with `|`.
using ConstraintSet = uint8_t;

} // namespace cutidy
