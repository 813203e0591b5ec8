// What the whole project's checks say about it: which ways of checking it
// prefers, and whether it ever ends the process.
#pragma once

#include "checks/fixes/Convention.h"
#include "checks/platform/Frameworks.h"
#include "checks/solver/CallerConstraints.h"
#include "checks/solver/Handlers.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include <set>

namespace cutidy {

struct ProjectUnit {
  const UnitResult *Result = nullptr;
  /// Only the units that the user asked for show the project's habits. Which
  /// others are parsed depends on the shortcuts.
  bool IsRequested = true;
  /// The name of the shared library that it is built for, which may be "".
  std::optional<std::string> Library;
  /// The frameworks that a fix must not bring in, as its build lacks them.
  llvm::SmallPtrSet<const Framework *, 2> OutOfReach;
};

class ProjectChecks {
public:
  ProjectChecks(ProgramAnalyses &Analyses, llvm::ArrayRef<ProjectUnit> Units);

  /// Adds to the reaction of \p Candidate that of its handlers. Returns false
  /// if it turns out not to be a check that \p Unit can use.
  bool confirm(Fix &Candidate, const UnitResult &Unit);

  PlaceConstraints constraintsAt(llvm::ArrayRef<CodePosition> Positions) const;

  /// Whether \p Function has callers, and none of them looks at its result.
  bool isResultIgnored(const Location &Function) const;

  /// Scores the project's uses of the UsedCheck::Form \p Form. One that shares
  /// a folder more with \p File outweighs any number that do not.
  uint64_t nearnessOf(const std::string &Form, llvm::StringRef File) const;
  static uint64_t nearness(llvm::StringRef Folder, unsigned Uses) {
    return uint64_t(Folder.size()) << 32 | Uses;
  }

  const Convention &convention() const { return Habit; }
  /// Whether some launch has a check that this build has switched off.
  bool hasIdleChecks() const { return HasIdleChecks; }
  bool checksEmptyGrids() const { return ChecksEmptyGrids; }
  /// Whether the project drops the status of \p Callee in many places.
  bool oftenDrops(llvm::StringRef Callee) const {
    constexpr size_t Many = 20;
    auto Places = Dropped.find(Callee);
    return Places != Dropped.end() && Places->second.size() >= Many;
  }
  bool stops() const { return Reactions.stops(); }
  bool throws() const { return Reactions.Throws; }

  /// Whether hosted code of the library that \p Unit is in uses \p Check.
  bool isUsedInLibrary(const std::string &Check, const UnitResult &Unit) const {
    return UsedInLibrary.contains(
        {Libraries.lookup(&Unit).value_or(""), Check});
  }

  /// Whether no check of the project stops, and \p Function has \p Form.
  bool onlyLogsWith(llvm::StringRef Form, const Location &Function) const {
    return !Reactions.stops() && Counted.contains({Form, Function});
  }

  /// Whether a source in the folder of \p Unit has the framework of \p Check,
  /// and the build of \p Unit may have it too.
  bool isUsedBeside(llvm::StringRef Check, const UnitResult &Unit) const;

private:
  /// Counts what \p Unit shows of the project, apart from its checks.
  void addHabitsOf(const UnitResult &Unit);
  const HandlerFacts &factsOf(const Symbol &Handler, const UnitResult &Unit);
  /// \p IsUsed says whether the project uses it as a check.
  bool isCheck(const CheckEffects &Effects, const UnitResult &Unit,
               bool IsUsed);
  Reaction reactionOf(const CheckEffects &Effects, const UnitResult &Unit);

  ProgramAnalyses &Analyses;
  std::optional<CallerConstraints> Callers;
  llvm::DenseMap<const UnitResult *, std::optional<std::string>> Libraries;
  std::map<std::pair<uint64_t, const UnitResult *>, HandlerFacts> Handlers;
  /// The uses of each form in each folder, with its subfolders.
  std::map<std::pair<std::string, llvm::StringRef>, unsigned> Counts;
  /// A function in a header is in many units, but its forms count once.
  std::set<std::pair<llvm::StringRef, Location>> Counted;
  llvm::StringSet<> UsedNames;
  llvm::StringMap<std::set<Location>> Dropped;
  std::set<std::pair<const UnitResult *, llvm::StringRef>> UsedInUnit;
  std::set<std::pair<std::string, std::string>> UsedInLibrary;
  /// Each folder with the frameworks whose checks its sources have in reach.
  std::set<std::pair<llvm::StringRef, const Framework *>> Frameworks;
  std::set<std::pair<const UnitResult *, const Framework *>> OutOfReach;
  Convention Habit;
  bool HasChecks = false, HasIdleChecks = false, ChecksEmptyGrids = false;
  /// The reactions of all its checks together.
  Reaction Reactions;
};

} // namespace cutidy
