#include "tool/project/ChooseMacros.h"
#include "checks/platform/Platform.h"
#include "llvm/ADT/SetOperations.h"

#include "llvm/ADT/STLExtras.h"
#include <set>

namespace cutidy {

bool hidesItsSites(const GuardedCode &Code, llvm::StringRef MainFile) {
  llvm::BitVector Active = Code.activeWith({});
  bool MainHasSites =
      llvm::any_of(Code.branches(), [&](const GuardedBranch &Branch) {
        return Branch.Sites && Branch.File->Path == MainFile;
      });
  // A file with no sites of its own is judged by those of its headers.
  return llvm::none_of(Active.set_bits(), [&](unsigned Index) {
    const GuardedBranch &Branch = Code.branches()[Index];
    return Branch.Sites && (!MainHasSites || Branch.File->Path == MainFile);
  });
}

/// Returns the number of active sites, and whether the toolkit is included. A
/// file needs that even if it only calls the project's own wrappers.
static std::pair<unsigned, bool> scoreOf(const GuardedCode &Code,
                                         const MacroChoice &Choice) {
  llvm::BitVector Active = Code.activeWith(Choice);
  return {Code.sitesWith(Choice),
          llvm::any_of(Active.set_bits(), [&](unsigned Index) {
            return !Code.branches()[Index].ToolkitHeaders.empty();
          })};
}

MacroChoice guessMacros(const GuardedCode &Code) {
  MacroChoice Best;
  std::pair<unsigned, bool> BestScore = scoreOf(Code, Best);
  for (bool HasImproved = true; HasImproved;) {
    std::set<MacroChoice> Candidates;
    llvm::BitVector Active = Code.activeWith(Best);
    for (auto [Index, Branch] : llvm::enumerate(Code.branches()))
      if (!Active[Index])
        Candidates.insert(Code.choiceFor(Branch, Best, /*MayOverride=*/false));
    HasImproved = false;
    for (const MacroChoice &Candidate : Candidates)
      if (std::pair<unsigned, bool> Score = scoreOf(Code, Candidate);
          Score > BestScore) {
        Best = Candidate;
        BestScore = Score;
        HasImproved = true;
      }
  }
  // A later macro may have made an earlier one needless, by defining it.
  for (const auto &[Macro, IsDefined] : MacroChoice(Best)) {
    MacroChoice Fewer = Best;
    Fewer.erase(Macro);
    if (scoreOf(Code, Fewer) >= BestScore)
      Best = std::move(Fewer);
  }
  return Best;
}

MacroChoice withNeededHeaders(const GuardedCode &Code, MacroChoice Choice,
                              bool HasRuntime) {
  for (const Library &Lib : knownLibraries()) {
    auto Includes = [&](const GuardedBranch &Branch) {
      return llvm::any_of(Branch.ToolkitHeaders, [&](llvm::StringRef Header) {
        return Lib.isInEveryToolkit() || isHeaderOf(Lib, Header);
      });
    };
    auto Calls = [&](const GuardedBranch &Branch) {
      return Branch.Calls.contains(&Lib);
    };
    auto AnyActive = [&](const MacroChoice &With, auto Test) {
      llvm::BitVector Active = Code.activeWith(With);
      return llvm::any_of(Active.set_bits(), [&](unsigned Index) {
        return Test(Code.branches()[Index]);
      });
    };
    if ((HasRuntime && Lib.isRuntime()) ||
        llvm::none_of(Code.branches(), Calls) || !AnyActive(Choice, Calls) ||
        AnyActive(Choice, Includes))
      continue;
    for (const GuardedBranch &Branch :
         llvm::make_filter_range(Code.branches(), Includes))
      if (MacroChoice Extended =
              Code.choiceFor(Branch, Choice, /*MayOverride=*/false);
          AnyActive(Extended, Includes)) {
        Choice = std::move(Extended);
        break;
      }
  }
  return Choice;
}

MacroChoice withGpuSwitch(const GuardedCode &Code, MacroChoice Choice,
                          const Platform &Gpu) {
  auto IsRuntime = [&](llvm::StringRef Header) {
    return Gpu.isRuntimeHeader(Header);
  };
  auto IsSwitch = [&](llvm::StringRef Macro) {
    return Choice.contains(Macro) || Gpu.isNamedIn(Macro) ||
           Macro.contains("GPU");
  };
  for (auto [Index, Branch] : llvm::enumerate(Code.branches()))
    if (llvm::any_of(Branch.ToolkitHeaders, IsRuntime))
      if (MacroChoice Extended =
              Code.choiceFor(Branch, Choice, /*MayOverride=*/false);
          Extended != Choice &&
          llvm::all_of(llvm::make_first_range(Extended), IsSwitch) &&
          Code.activeWith(Extended)[Index] &&
          Code.sitesWith(Extended) >= Code.sitesWith(Choice))
        Choice = std::move(Extended);
  return Choice;
}

/// Returns the wrappers that the active code uses and does not define.
static std::set<llvm::StringRef> undefinedWrappers(const GuardedCode &Code,
                                                   const MacroChoice &Choice) {
  std::set<llvm::StringRef> Used, Defined;
  llvm::BitVector Active = Code.activeWith(Choice);
  for (unsigned Index : Active.set_bits()) {
    llvm::set_union(Used, Code.branches()[Index].UsedWrappers);
    llvm::set_union(Defined, Code.branches()[Index].DefinedWrappers);
  }
  return llvm::set_difference(Used, Defined);
}

MacroChoice withNeededChecks(const GuardedCode &Code, MacroChoice Choice) {
  std::set<llvm::StringRef> Undefined = undefinedWrappers(Code, Choice);
  for (const GuardedBranch &Branch : Code.branches()) {
    if (llvm::set_intersection(Undefined, Branch.DefinedWrappers).empty())
      continue;
    MacroChoice Extended =
        Code.choiceFor(Branch, Choice, /*MayOverride=*/false);
    if (auto Left = undefinedWrappers(Code, Extended);
        Left.size() < Undefined.size() &&
        Code.sitesWith(Extended) >= Code.sitesWith(Choice))
      std::tie(Choice, Undefined) = std::tie(Extended, Left);
  }
  return Choice;
}

namespace {

/// A set of macros, and the branches that it has been chosen for.
struct BranchCover {
  MacroChoice Macros;
  std::map<const GuardedCode *, std::vector<size_t>> Branches;

  /// Extends the macros for one more branch, unless that loses an earlier one.
  bool tryToAdd(const GuardedCode &Code, size_t Branch) {
    MacroChoice Extended =
        Code.choiceFor(Code.branches()[Branch], Macros, /*MayOverride=*/true);
    auto StaysActive = [&](const auto &Earlier) {
      llvm::BitVector Active = Earlier.first->activeWith(Extended);
      return llvm::all_of(Earlier.second,
                          [&](size_t Index) { return Active[Index]; });
    };
    if (!Code.activeWith(Extended)[Branch] ||
        (Extended != Macros && !llvm::all_of(Branches, StaysActive)))
      return false;
    Macros = std::move(Extended);
    Branches[&Code].push_back(Branch);
    return true;
  }
};

} // namespace

std::vector<MacroChoice>
coverInactiveBranches(llvm::ArrayRef<GuardedCode> Units) {
  std::set<std::pair<const ScannedFile *, std::optional<unsigned>>> Handled;
  for (const GuardedCode &Code : Units) {
    llvm::BitVector Active = Code.activeWith({});
    for (unsigned Index : Active.set_bits())
      Handled.emplace(Code.branches()[Index].File,
                      Code.branches()[Index].Opening);
  }
  std::vector<BranchCover> Covers;
  for (const GuardedCode &Code : Units)
    for (auto [Index, Branch] : llvm::enumerate(Code.branches())) {
      if (!Branch.Sites || Handled.contains({Branch.File, Branch.Opening}))
        continue;
      bool IsCovered = llvm::any_of(Covers, [&](BranchCover &Cover) {
        return Cover.tryToAdd(Code, Index);
      });
      if (BranchCover Added; !IsCovered &&
                             Covers.size() < MaxBranchConfigurations &&
                             Added.tryToAdd(Code, Index)) {
        Covers.push_back(std::move(Added));
        IsCovered = true;
      }
      if (IsCovered)
        Handled.emplace(Branch.File, Branch.Opening);
    }
  std::vector<MacroChoice> Choices;
  llvm::append_range(
      Choices, llvm::map_range(Covers, std::mem_fn(&BranchCover::Macros)));
  return Choices;
}

} // namespace cutidy
