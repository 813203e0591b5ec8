#include "tool/project/ChoosePlatform.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cutidy {

/// Only the default platform's code may do without its headers, so the header
/// of any other platform tells more than that of the default one.
static std::optional<PlatformId> otherThanDefault(const PlatformSet &Ids) {
  for (PlatformId Id : Ids)
    if (Id != defaultPlatform().Id)
      return Id;
  return std::nullopt;
}

/// Whether the extension of \p File rules out every other platform. A .cu file
/// may well be compiled as HIP, but never the reverse.
static bool isBoundToPlatform(StringRef File) {
  const Platform *Gpu = platformOfExtension(File);
  return Gpu && Gpu != &defaultPlatform();
}

PlatformId choosePlatform(const CompileEntry &Entry, const FileTraits &Traits,
                          UnitFactory &Factory) {
  const Platform *ByExtension = platformOfExtension(Entry.File);
  if (isBoundToPlatform(Entry.File))
    return ByExtension->Id;
  PlatformId Given = Entry.Options.Gpu, Default = defaultPlatform().Id;
  if (Given != Default && Entry.Origin != CommandOrigin::Borrowed)
    return Given;
  PlatformSet Included;
  if (Given != Default || otherThanDefault(Traits.Includes))
    if (std::optional<GuardedCode> Code = Factory.guardedCodeOf(Entry))
      Included = Code->platformsWith({});
  if (std::optional<PlatformId> Other = otherThanDefault(Included))
    return *Other;
  if (ByExtension || !Included.empty())
    return Default;
  return Traits.Calls.size() == 1 ? *Traits.Calls.begin() : Given;
}

/// Returns the macros under which \p Code takes the headers of \p Target and
/// shows the most sites, or nothing if there are no such macros.
static std::optional<MacroChoice> macrosForPort(const GuardedCode &Code,
                                                const Platform &Target,
                                                const MacroChoice &Undefined) {
  std::vector<MacroChoice> Candidates = {Undefined};
  for (StringRef Switch : Code.switchesFor(Target))
    for (MacroChoice Choice : {MacroChoice(), Undefined}) {
      Choice[Switch.str()] = true;
      Candidates.push_back(std::move(Choice));
    }
  erase_if(Candidates, [&](const MacroChoice &Choice) {
    return otherThanDefault(Code.platformsWith(Choice))
               .value_or(defaultPlatform().Id) != Target.Id;
  });
  if (Candidates.empty())
    return std::nullopt;
  return *std::ranges::max_element(
      Candidates, {},
      [&](const MacroChoice &Choice) { return Code.sitesWith(Choice); });
}

std::optional<std::vector<CompileEntry>> portsOf(const CompileEntry &Entry,
                                                 UnitFactory &Factory) {
  std::vector<CompileEntry> Ports;
  PlatformSet Included = Factory.scan(Entry).traits().Includes;
  if (isBoundToPlatform(Entry.File) || !otherThanDefault(Included))
    return Ports;
  const Platform &Own = platform(Entry.Options.Gpu);
  MacroChoice Undefined;
  for (const Flag &Option : Entry.Options.Flags)
    if (Option.Kind == Flag::Define && Own.isNamedIn(Option.macroName()))
      Undefined[Option.macroName().str()] = false;

  for (const Platform *Target : platforms()) {
    CompileEntry Port = Entry;
    Port.Options.Gpu = Target->Id;
    Port.Options.WrittenFor = CompilerKind::Gcc;
    Port.Options.Warnings.clear();
    std::optional<GuardedCode> Code =
        Target == &Own ? std::nullopt : Factory.guardedCodeOf(Port);
    if (std::optional<MacroChoice> Choice =
            Code ? macrosForPort(*Code, *Target, Undefined) : std::nullopt)
      Ports.push_back(withMacros(std::move(Port), *Choice));
  }
  if (Ports.empty() &&
      any_of(Included, [&](PlatformId Id) { return Id != Own.Id; }))
    return std::nullopt;
  return Ports;
}

} // namespace cutidy
