#include "tool/scan/GuardedCode.h"

#include "checks/platform/Libraries.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

using llvm::ArrayRef;
using llvm::StringRef;

namespace cutidy {

/// Whether \p Macro is probably set by a header that the scan does not read.
static bool comesFromLibrary(StringRef Macro) {
  return Macro.contains("_VER") || Macro.ends_with("_MAJOR") ||
         Macro.ends_with("_MINOR") || Macro == "true";
}

/// Whether a build for \p Gpu might define \p Macro to turn a feature on.
static bool isFeatureSwitch(StringRef Macro, PlatformId Gpu) {
  static constexpr StringRef Foreign[] = {
      "MUSA", "WIN32", "WIN64", "WINDOWS", "APPLE", "ANDROID", "DOXYGEN"};
  return isIdentifier(Macro) && !isReservedMacro(Macro) && Macro != "defined" &&
         Macro != "false" && !comesFromLibrary(Macro) &&
         !Macro.ends_with("_H") &&
         llvm::none_of(platforms(),
                       [&](const Platform *Other) {
                         return Other->Id != Gpu && Other->isNamedIn(Macro);
                       }) &&
         llvm::none_of(llvm::split(Macro, '_'), [](StringRef Word) {
           return llvm::any_of(Foreign, [&](StringRef Name) {
             return Word.starts_with_insensitive(Name);
           });
         });
}

static Truth evaluate(const IfCondition &Condition,
                      const llvm::StringMap<MacroState> &Macros) {
  return Condition.evaluate([&](StringRef Macro) {
    auto Known = Macros.find(Macro);
    if (Known != Macros.end())
      return Known->second;
    return comesFromLibrary(Macro) ? MacroState() : MacroState::undefined();
  });
}

GuardedCode::GuardedCode(DependencyScan Scan, ScanInput Input,
                         const ScannedFile &Main)
    : Scan(std::move(Scan)), Input(std::move(Input)), Main(Main) {
  for (const ScannedInclude &Included : this->Scan.Files)
    for (const ScannedFile::Site &Site : Included.File->sites())
      if (isIdentifier(Site.Wrapper) && Site.Wrapper == Site.Wrapper.upper())
        Wrappers.insert(Site.Wrapper);
  llvm::DenseSet<const ScannedFile *> Visited;
  collectBranches(Main, {}, Visited);
}

void GuardedCode::collectBranches(
    const ScannedFile &File, ArrayRef<IfCondition> Outer,
    llvm::DenseSet<const ScannedFile *> &Visited) {
  if (!Visited.insert(&File).second)
    return;
  const DirectiveTable &Table = File.directives();
  auto ConditionsAt = [&](unsigned Offset) {
    std::vector<IfCondition> Conditions = Outer;
    llvm::append_range(Conditions, llvm::reverse(Table.conditionsAt(Offset)));
    return Conditions;
  };
  std::map<std::optional<unsigned>, size_t> Indices;
  auto BranchAt = [&](unsigned Offset) -> GuardedBranch & {
    auto [Entry, IsNew] =
        Indices.try_emplace(Table.branchAt(Offset), Branches.size());
    if (IsNew)
      Branches.push_back({&File, Entry->first, 0, ConditionsAt(Offset)});
    return Branches[Entry->second];
  };
  for (auto [Offset, Lib, Wrapper] : File.sites()) {
    ++BranchAt(Offset).Sites;
    if (Lib)
      BranchAt(Offset).Calls.insert(Lib);
    if (Wrappers.contains(Wrapper))
      BranchAt(Offset).UsedWrappers.insert(Wrapper);
  }
  for (const Directive &Line : Table.all()) {
    if (Line.Kind == Directive::Define &&
        Wrappers.contains(Line.firstOperand()))
      BranchAt(Line.Begin).DefinedWrappers.insert(Line.firstOperand());
    auto Header = Scan.Included.find(&Line);
    if (Header == Scan.Included.end())
      continue;
    if (!Header->second)
      BranchAt(Line.Begin)
          .ToolkitHeaders.push_back(Line.firstOperand().drop_front());
    else if (!Visited.contains(Header->second))
      collectBranches(*Header->second, ConditionsAt(Line.Begin), Visited);
  }
}

GuardedCode::Macros GuardedCode::macrosWith(const MacroChoice &Choice) const {
  Macros Known;
  for (const Flag &Option : Input.Flags) {
    auto [Name, Value] = StringRef(Option.Value).split('=');
    if (Option.Kind == Flag::Undefine)
      Known[Option.macroName()] = MacroState::undefined();
    else if (Option.Kind == Flag::Define && Name.starts_with("__") &&
             Value.empty())
      // The scan is not told the values of the compiler's own macros.
      Known[Name] = {Truth::True, Truth::True};
    else if (Option.Kind == Flag::Define)
      Known[Option.macroName()] =
          MacroState::definedAs(integerOf(Option.macroValue()));
  }
  for (const auto &[Name, IsDefined] : Choice)
    Known[Name] =
        IsDefined ? MacroState::definedAs(1) : MacroState::undefined();
  return Known;
}

/// Follows the branches that may be taken, and keeps track of their macros.
struct GuardedCode::Walk {
  const DependencyScan &Scan;
  Macros Known;
  /// Whether to follow only the branches that are certain to be taken.
  bool NeedsCertainty = false;
  /// The platforms whose headers those branches include.
  PlatformSet Included;
  std::set<std::pair<const ScannedFile *, std::optional<unsigned>>> Active;

  void enter(const ScannedFile &File) {
    if (!Active.insert({&File, std::nullopt}).second)
      return;
    struct Level {
      bool IsActive = true;
      /// Whether a later branch of the same #if may still be taken.
      bool IsOpen = false;
    };
    llvm::SmallVector<Level> Levels(1);
    for (const Directive &Line : File.directives().all()) {
      bool IsActive = Levels.back().IsActive;
      if (Line.Kind == Directive::If)
        Levels.push_back({.IsOpen = IsActive});
      if (Line.Kind == Directive::If || Line.Kind == Directive::Else) {
        Truth Holds = Levels.back().IsOpen ? evaluate(Line.condition(), Known)
                                           : Truth::False;
        if (NeedsCertainty && Holds == Truth::Unknown) {
          Levels.back() = {.IsActive = false};
          continue;
        }
        Levels.back() = {Holds != Truth::False,
                         Levels.back().IsOpen && Holds != Truth::True};
        if (Holds != Truth::False)
          Active.insert({&File, Line.Branch});
      } else if (Line.Kind == Directive::EndIf && Levels.size() > 1) {
        Levels.pop_back();
      } else if (IsActive && Line.Kind == Directive::Define) {
        Known[Line.firstOperand()] =
            MacroState::definedAs(integerOf(Line.Value));
      } else if (IsActive && Line.Kind == Directive::Undefine) {
        Known[Line.firstOperand()] = MacroState::undefined();
      } else if (const ScannedFile *Header =
                     IsActive ? Scan.Included.lookup(&Line) : nullptr) {
        enter(*Header);
      } else if (IsActive && Line.Kind == Directive::Include &&
                 !Line.Operands.empty()) {
        if (const Platform *Gpu =
                platformOfHeader(Line.firstOperand().drop_front()))
          Included.insert(Gpu->Id);
      }
    }
  }
};

llvm::BitVector GuardedCode::activeWith(const MacroChoice &Choice) const {
  auto [Entry, IsNew] = ActiveByChoice.try_emplace(Choice);
  llvm::BitVector &Active = Entry->second;
  if (!IsNew)
    return Active;
  Walk Taken{Scan, macrosWith(Choice)};
  Taken.enter(Main);
  for (const GuardedBranch &Branch : Branches)
    Active.push_back(Taken.Active.contains({Branch.File, Branch.Opening}));
  return Active;
}

PlatformSet GuardedCode::platformsWith(const MacroChoice &Choice) const {
  Walk Taken{Scan, macrosWith(Choice), /*NeedsCertainty=*/true};
  Taken.enter(Main);
  return Taken.Included;
}

unsigned GuardedCode::sitesWith(const MacroChoice &Choice) const {
  unsigned Sites = 0;
  llvm::BitVector Active = activeWith(Choice);
  for (unsigned Index : Active.set_bits())
    Sites += Branches[Index].Sites;
  return Sites;
}

std::set<StringRef> GuardedCode::switchesFor(const Platform &Gpu) const {
  std::set<StringRef> Switches;
  for (const ScannedInclude &Included : Scan.Files)
    for (const Directive &Line : Included.File->directives().all())
      if (Line.Kind == Directive::If || Line.Kind == Directive::Else)
        for (StringRef Token : Line.Operands)
          if (Gpu.isNamedIn(Token) && isFeatureSwitch(Token, Gpu.Id))
            Switches.insert(Token);
  return Switches;
}

MacroChoice GuardedCode::choiceFor(const GuardedBranch &Branch,
                                   MacroChoice Choice, bool MayOverride) const {
  // Every subset of a condition's macros may be tried.
  constexpr size_t MaxMacros = 6;
  for (const IfCondition &Condition : Branch.Conditions) {
    Macros Known = macrosWith(Choice);
    if (evaluate(Condition, Known) != Truth::False)
      continue;
    llvm::SmallVector<StringRef> Free;
    for (StringRef Token : Condition.tokens())
      if (isFeatureSwitch(Token, Input.Gpu) && !Choice.contains(Token) &&
          (MayOverride || !Known.contains(Token)) &&
          !llvm::is_contained(Free, Token) && Free.size() < MaxMacros)
        Free.push_back(Token);
    // Of `defined(USE_OPENCL) || defined(USE_CUDA)`, the second is meant.
    std::ranges::stable_partition(Free, [](StringRef Macro) {
      return llvm::any_of(llvm::split(Macro, '_'), looksLikeGpuName);
    });
    auto Subsets = llvm::to_vector(llvm::seq(1U, 1U << Free.size()));
    llvm::stable_sort(Subsets, [](unsigned A, unsigned B) {
      return llvm::popcount(A) < llvm::popcount(B);
    });
    auto Flipped = [&](unsigned Subset) {
      MacroChoice Changed = Choice;
      for (auto [Index, Macro] : llvm::enumerate(Free))
        if (Subset >> Index & 1)
          Changed[Macro.str()] = !Known.contains(Macro) ||
                                 Known.at(Macro).IsPositive == Truth::False;
      return Changed;
    };
    const unsigned *Smallest = llvm::find_if(Subsets, [&](unsigned Subset) {
      return evaluate(Condition, macrosWith(Flipped(Subset))) != Truth::False;
    });
    // The project's own #define may make it true, which activeWith() tells.
    if (Smallest != Subsets.end())
      Choice = Flipped(*Smallest);
  }
  return Choice;
}

bool GuardedCode::dependsOn(const MacroChoice &Choice) const {
  return llvm::any_of(Scan.Files, [&](const ScannedInclude &Included) {
    return llvm::any_of(
        Included.File->directives().all(), [&](const Directive &Line) {
          return llvm::any_of(Line.Operands, [&](StringRef Token) {
            return Choice.contains(Token);
          });
        });
  });
}

} // namespace cutidy
