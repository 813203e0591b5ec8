#include "tool/project/config/IdleSettings.h"
#include "checks/fixes/IncludeInsertion.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

using llvm::StringRef;

namespace cutidy {

std::vector<std::string> idleSettingsIn(const ConfigValues &Values,
                                        bool IsBelowRoot) {
  std::vector<std::string> Remarks;
  if (IsBelowRoot &&
      !(Values.ExtraFlags.empty() && Values.Configurations.empty()))
    Remarks.emplace_back("its flags are not used, as extra-flags and "
                         "configurations count only at the project's root");
  const std::pair<StringRef, bool> OfWholeRun[] = {
      {"database", !Values.Database.empty()},
      {"cuda-path", !Values.ToolkitPath.empty()},
      {"baseline", !Values.Baseline.empty()},
      {"runtime-header", !Values.RuntimeHeader.empty()},
      {"time-limit", Values.TimeLimit.has_value()},
      {"memory-limit", Values.MemoryLimit.has_value()}};
  for (auto [Key, IsSet] : OfWholeRun)
    if (IsBelowRoot && IsSet)
      Remarks.push_back(
          (Key + " is not used, as it counts only at the project's root")
              .str());
  StringRef Previous;
  for (StringRef Word : Values.ExtraFlags) {
    if (!Word.starts_with("-") && !Word.starts_with("@") &&
        !Previous.starts_with("-"))
      Remarks.push_back(("'" + Word +
                         "' in extra-flags is not used, as a flag "
                         "begins with '-'")
                            .str());
    Previous = Word;
  }
  for (const NamedChecks &Named : Values.FixWith)
    if (!Named.Header.empty() && !isIncludeSpelling(Named.Header) &&
        !llvm::sys::fs::exists(Named.Header))
      Remarks.push_back("the header " + Named.Header +
                        " does not exist; write "
                        "it as <name> if the build provides it");
  return Remarks;
}

} // namespace cutidy
