// Turns one way to compile a file into all the ways in which it is analysed:
// with each set of flags under `configurations:`, with guessed macros, and with
// the macros and the other platforms of --all-branches.
#pragma once

#include "tool/project/UnitFactory.h"

namespace cutidy {

class Variants {
public:
  Variants(UnitFactory &Factory, const PlanRequest &Request)
      : Factory(Factory), Configurations(Request.Configurations),
        HasExtraFlags(!Request.ExtraFlags.empty()),
        AddsPorts(Request.AllBranches) {}

  /// Chooses the macros that reveal the inactive branches of \p Entries, and
  /// returns how many sets that takes. Later calls of add() use them.
  size_t coverBranchesOf(llvm::ArrayRef<CompileEntry> Entries);

  /// Appends the units for \p Entries to \p Units.
  void add(llvm::ArrayRef<CompileEntry> Entries, UnitList &Units);

private:
  std::vector<CompileEntry> configured(const CompileEntry &Entry);

  UnitFactory &Factory;
  std::vector<std::vector<std::string>> Configurations;
  bool HasExtraFlags, AddsPorts;
  std::vector<MacroChoice> BranchMacros;
};

} // namespace cutidy
