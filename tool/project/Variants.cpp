#include "tool/project/Variants.h"

#include "tool/project/ChooseMacros.h"
#include "tool/project/ChoosePlatform.h"
#include "tool/support/Files.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cutidy {

/// Returns the entry under each configuration of the user's, with guessed
/// macros if it has no command and its GPU code cannot be analysed without.
std::vector<CompileEntry> Variants::configured(const CompileEntry &Entry) {
  bool HasCommand = Entry.Origin == CommandOrigin::Database;
  std::vector<CompileEntry> Entries;
  if (HasCommand || Configurations.empty())
    Entries.push_back(Entry);
  // UnitFactory::create() has already reported any error in these flags.
  for (const std::vector<std::string> &Flags : Configurations)
    consumeError(addOptions(Flags, absolutePath("."),
                            Entries.emplace_back(Entry).Options));
  // The user's flags may select the code for another platform.
  if (!Configurations.empty() || (HasCommand && HasExtraFlags))
    for (CompileEntry &Each : Entries)
      Each.Options.Gpu =
          choosePlatform(Each, Factory.scan(Each).traits(), Factory);
  if (HasCommand || !Entry.MayHaveGpuCode)
    return Entries;

  std::vector<GuardedCode> Codes;
  for (const CompileEntry &Each : Entries)
    if (std::optional<GuardedCode> Code = Factory.guardedCodeOf(Each))
      Codes.push_back(std::move(*Code));
  if (Codes.empty())
    return Entries;
  bool IsHidden = all_of(Codes, [&](const GuardedCode &Code) {
    return hidesItsSites(Code, Entry.RealFile);
  });
  const GuardedCode &Code = Codes.front();
  MacroChoice Guess = IsHidden ? guessMacros(Code) : MacroChoice();
  Guess = withGpuSwitch(Code, std::move(Guess),
                        platform(Entries.front().Options.Gpu));
  Guess = withNeededChecks(Code, std::move(Guess));
  Guess = withNeededHeaders(Code, std::move(Guess), Entry.isGpuLanguage());
  Entries.front() = withMacros(Entries.front(), Guess);
  append_range(Entries.front().GuessedMacros, make_first_range(Guess));
  return Entries;
}

size_t Variants::coverBranchesOf(ArrayRef<CompileEntry> Entries) {
  std::vector<GuardedCode> Units;
  for (const CompileEntry &Entry : Entries)
    for (const CompileEntry &Each : configured(Entry))
      if (std::optional<GuardedCode> Code = Factory.guardedCodeOf(Each))
        Units.push_back(std::move(*Code));
  BranchMacros = coverInactiveBranches(Units);
  return BranchMacros.size();
}

void Variants::add(ArrayRef<CompileEntry> Entries, UnitList &Units) {
  for (const CompileEntry &Entry : Entries)
    for (const CompileEntry &Each : configured(Entry)) {
      Units.push_back(Factory.makeUnit(Each));
      std::optional<GuardedCode> Code =
          BranchMacros.empty() ? std::nullopt : Factory.guardedCodeOf(Each);
      for (const MacroChoice &Choice : BranchMacros)
        if (Code && Code->dependsOn(Choice))
          Units.push_back(Factory.makeUnit(withMacros(Each, Choice)));
      if (auto Ports = AddsPorts ? portsOf(Each, Factory) : std::nullopt)
        for (const CompileEntry &Port : *Ports)
          Units.push_back(Factory.makeUnit(Port));
    }
}

} // namespace cutidy
