#include "tool/project/config/CheckSelection.h"
#include "checks/Registry.h"
#include "clang-tidy/GlobList.h"
#include "tool/support/Suggestion.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace cutidy {

llvm::Error unknownCheck(llvm::StringRef Name) {
  return llvm::createStringError("unknown check '" + Name +
                                 "'; did you mean '" +
                                 nearestName(Name, allChecks()) + "'?");
}

llvm::Error validateCheckGlob(llvm::StringRef Glob) {
  Glob.consume_front("-");
  clang::tidy::GlobList Pattern(Glob);
  if (llvm::none_of(allChecks(), [&](const CheckInfo &Check) {
        return Pattern.contains(Check.Name);
      }))
    return unknownCheck(Glob);
  return llvm::Error::success();
}

std::vector<std::string> selectChecks(llvm::ArrayRef<std::string> Globs) {
  std::string All = "-*,";
  for (const CheckInfo &Check : allChecks())
    if (Check.IsOnByDefault)
      All += Check.Name.str() + ",";
  All += llvm::join(Globs, ",");

  clang::tidy::GlobList Enabled(All);
  std::vector<std::string> Names;
  for (const CheckInfo &Check : allChecks())
    if (Enabled.contains(Check.Name))
      Names.emplace_back(Check.Name);
  return Names;
}

} // namespace cutidy
