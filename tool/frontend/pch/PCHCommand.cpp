#include "tool/frontend/pch/PCHCommand.h"
#include "tool/support/Files.h"
#include "clang/Basic/LangStandard.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/TargetParser/Triple.h"

namespace cutidy {

/// This is a heuristic. PrecompiledHeader::rejectionReasonFor catches a macro
/// that it misses.
static bool mayConfigureLibrary(llvm::StringRef Macro, const Platform &Gpu) {
  return Macro.starts_with("_") || Macro.starts_with("NDEBUG") ||
         llvm::any_of(
             Gpu.Headers.ConfigurationMacros,
             [&](llvm::StringRef Prefix) { return Macro.starts_with(Prefix); });
}

PCHCommand::PCHCommand(const CompileCommand &Command)
    : Shared(Command), Search(Command.Flags, Command.Installed.IncludeFolders) {
  Shared.File.clear();
  Shared.GccMajor = 0;
  // A build often names the default standard for only some of its files.
  if (Shared.Source == Language::Cxx &&
      clang::LangStandard::getLangKind(Shared.Standard) ==
          clang::getDefaultLanguageStandard(clang::Language::CXX, {}))
    Shared.Standard.clear();
  llvm::erase_if(Shared.Flags, [&](const Flag &Option) {
    if (Option.Kind == Flag::UserHeaderPrefix) {
      UserPrefixes.push_back(Option.Value);
      return true;
    }
    if (Option.isIncludeFolder() || Option.isForcedFile())
      return Option.Kind != Flag::FrameworkFolder &&
             !isWithin(Option.Value, BuiltinFolder);
    // Frameworks read macros of all kinds of names.
    if (!Option.isMacro() || !Search.Frameworks.empty() ||
        mayConfigureLibrary(Option.macroName(), platform(Command.Gpu)))
      return false;
    ProjectMacros.emplace_back(Option.macroName());
    return true;
  });
}

} // namespace cutidy
