#include "tool/scan/Flag.h"
#include "llvm/ADT/STLExtras.h"

namespace cutidy {

void Flag::appendTo(std::vector<std::string> &Arguments) const {
  auto Joined = [&](const char *Name) { Arguments.push_back(Name + Value); };
  auto Separate = [&](const char *Name) {
    llvm::append_values(Arguments, Name, Value);
  };
  switch (Kind) {
  case Define:
    return Joined("-D");
  case Undefine:
    return Joined("-U");
  case QuoteFolder:
    return Separate("-iquote");
  case Folder:
    return Joined("-I");
  case SystemFolder:
  case FrameworkFolder:
    return Separate("-isystem");
  case AfterFolder:
    return Separate("-idirafter");
  case ForcedInclude:
    return Separate("-include");
  case ForcedMacros:
    return Separate("-imacros");
  case Sysroot:
    return Separate("--sysroot");
  case UserHeaderPrefix:
    return Joined("--no-system-header-prefix=");
  case Other:
    return Joined("");
  }
}

} // namespace cutidy
