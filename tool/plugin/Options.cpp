#include "tool/plugin/Options.h"
#include "clang-tidy/ClangTidyOptions.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace cutidy::plugin {

/// The other keys are left out, since clang-tidy itself chooses the checks, the
/// compile database and the flags.
constexpr llvm::StringLiteral Keys[] = {
    "cutidy.exclude",       "cutidy.ignore-calls", "cutidy.status-types",
    "cutidy.launch-checks", "cutidy.fix-mode",     "cutidy.runtime-include"};

llvm::Expected<ConfigValues> configValuesIn(const OptionMap &CheckOptions,
                                            StringRef Folder) {
  ConfigValues Values;
  for (StringRef Key : Keys) {
    const ConfigKey &Setting = *findConfigKey(Key.split('.').second);
    std::string List = CheckOptions.lookup(Key).Value;
    for (StringRef Item : llvm::split(List, ';'))
      if (!Item.trim().empty())
        if (llvm::Error Problem = Setting.Set(Values, Item.trim(), Folder))
          return llvm::createStringError("the option " + Key + ": " +
                                         llvm::toString(std::move(Problem)));
  }
  return Values;
}

llvm::ArrayRef<llvm::StringLiteral> optionKeys() { return Keys; }

} // namespace cutidy::plugin
