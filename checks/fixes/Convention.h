// Tells whether a project has a settled way of checking, and what that is.
//
// A project that has none is best served by a check in every place. One that
// has would sooner see a place left to its maintainer than checked in a way
// that is foreign to it.
#pragma once

#include "checks/model/Fix.h"
#include "checks/model/FunctionFacts.h"
#include "llvm/ADT/StringMap.h"
#include <array>
#include <map>
#include <set>

namespace cutidy {

class Convention {
public:
  /// Counts \p Check, unless it has been counted for another unit. It must
  /// outlive this object.
  void add(const UsedCheck &Check, Reaction OnFailure);

  /// Counts the tests of a status in \p Function that are written out.
  void addHandWritten(const FunctionFacts &Function);

  /// Counts the places where \p Function throws or exits, for any reason.
  void addStops(const FunctionFacts &Function);

  /// Whether those often throw, and never exit.
  bool onlyThrows() const { return Throws.size() >= MinHandWritten && !Exits; }

  /// Returns in how many places the project uses a check of its own.
  unsigned uses() const { return Uses[0] + Uses[1] + Uses[2]; }

  /// Whether it has a check, or often tests a status by hand.
  bool handlesErrors() const { return uses() || HandWritten >= MinHandWritten; }
  bool isSettled() const { return uses() >= MinUses; }
  /// Whether it is settled that a failure ends the work at hand.
  bool isStrict() const { return FatalUses >= MinUses; }
  /// Whether some check is fatal for the library that \p Form is about.
  bool stopsForLibraryOf(llvm::StringRef Form) const;
  /// Returns the most used check of a status for that library, or "".
  llvm::StringRef usualCheckLike(llvm::StringRef Form) const;
  /// Whether calls are mostly checked by a test of the last error after them.
  bool checksAfterCalls() const {
    return usesFor(CheckPurpose::AfterCall) > usesFor(CheckPurpose::Status);
  }

  /// Returns what the checks do in the innermost folder around \p File that has
  /// enough of them to tell. Tests and examples may exit where a library won't.
  std::optional<Reaction> reactionNear(llvm::StringRef File) const;

private:
  void countInFolders(llvm::StringRef File, unsigned Count, Reaction OnFailure);

  static constexpr unsigned MinUses = 10, MinHandWritten = 3;

  unsigned usesFor(CheckPurpose Purpose) const {
    return Uses[llvm::to_underlying(Purpose)];
  }

  std::set<std::pair<llvm::StringRef, Location>> Counted;
  /// It is indexed by CheckPurpose.
  std::array<unsigned, 3> Uses = {};
  unsigned FatalUses = 0, HandWritten = 0;
  std::set<Location> Throws;
  bool Exits = false;
  std::set<llvm::StringRef> FatalLibraries;
  /// The uses on a status, by library and check.
  std::map<llvm::StringRef, std::map<llvm::StringRef, unsigned>> ByLibrary;
  llvm::StringMap<std::pair<unsigned, Reaction>> ByFolder;
};

} // namespace cutidy
