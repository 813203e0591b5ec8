// Tells, without a parse, which of a unit's GPU code is active under which
// macros, and which macros would turn the rest on.
#pragma once

#include "checks/platform/Platform.h"
#include "tool/scan/DependencyScanner.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallPtrSet.h"
#include <map>

namespace cutidy {

/// Changes to a command's macros: true defines one as 1, and false undefines
/// it.
using MacroChoice = std::map<std::string, bool, std::less<>>;

/// One branch of an #if that holds GPU code, or such code outside any #if.
struct GuardedBranch {
  const ScannedFile *File = nullptr;
  /// The directive that opens the branch, as an index in the file's table.
  std::optional<unsigned> Opening;
  unsigned Sites = 0;
  /// What has to hold in the file, and on one way to its #include.
  std::vector<IfCondition> Conditions;
  /// The libraries that it calls, and the toolkit's headers that it includes.
  llvm::SmallPtrSet<const Library *, 2> Calls;
  std::vector<llvm::StringRef> ToolkitHeaders;
  /// The macros that it puts around those calls, and those of all the unit's
  /// branches that it defines.
  std::set<llvm::StringRef> UsedWrappers, DefinedWrappers;
};

class GuardedCode {
public:
  /// \p Scan must come from DependencyScanner::scanWithGuesses.
  GuardedCode(DependencyScan Scan, ScanInput Input, const ScannedFile &Main);

  llvm::ArrayRef<GuardedBranch> branches() const { return Branches; }

  /// Returns a bit for each of branches(). A condition that cannot be evaluated
  /// counts as true.
  llvm::BitVector activeWith(const MacroChoice &Choice) const;

  /// Returns the platforms whose headers the unit is certain to include.
  PlatformSet platformsWith(const MacroChoice &Choice) const;

  /// Returns the number of sites in the branches that may be active.
  unsigned sitesWith(const MacroChoice &Choice) const;

  /// Returns the macros that the unit tests, and with which a build might ask
  /// for \p Gpu.
  std::set<llvm::StringRef> switchesFor(const Platform &Gpu) const;

  /// Extends \p Choice so that the conditions of \p Branch hold, as far as it
  /// can. It never touches a macro that stands for another compiler, system or
  /// vendor, and overrides the command's own macros only if \p MayOverride.
  MacroChoice choiceFor(const GuardedBranch &Branch, MacroChoice Choice,
                        bool MayOverride) const;

  /// Whether some directive of the unit names one of the macros.
  bool dependsOn(const MacroChoice &Choice) const;

private:
  using Macros = llvm::StringMap<MacroState>;
  struct Walk;

  void collectBranches(const ScannedFile &File,
                       llvm::ArrayRef<IfCondition> Outer,
                       llvm::DenseSet<const ScannedFile *> &Visited);
  Macros macrosWith(const MacroChoice &Choice) const;

  DependencyScan Scan;
  ScanInput Input;
  const ScannedFile &Main;
  llvm::DenseSet<llvm::StringRef> Wrappers;
  std::vector<GuardedBranch> Branches;
  mutable std::map<MacroChoice, llvm::BitVector> ActiveByChoice;
};

} // namespace cutidy
