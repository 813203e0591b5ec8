#include "checks/Registry.h"
#include "checks/TidyCheck.h"
#include "checks/model/EmbeddedFile.h"
#include "llvm/Support/ErrorHandling.h"

namespace cutidy {

llvm::ArrayRef<EmbeddedFile> embeddedCheckPages();

llvm::ArrayRef<CheckInfo> allChecks() {
  static const CheckInfo Table[] = {
#define CUTIDY_CHECK_ROW(Name, IsOnByDefault, Accessor, Summary)               \
  {Name, IsOnByDefault, Summary, Accessor()},
#include "checks/Checks.def"
  };
  return Table;
}

const CheckInfo *findCheck(llvm::StringRef Name) {
  for (const CheckInfo &Check : allChecks())
    if (Check.Name == Name)
      return &Check;
  return nullptr;
}

llvm::SmallVector<llvm::StringRef, 2> counterpartsOf(llvm::StringRef Check) {
  if (Check == NotAnalysedName)
    return {UncheckedLaunchName, UncheckedCallName};
  return {NotAnalysedName};
}

const ClaimRule &ruleOf(const Finding &Found) {
  const CheckInfo *Info = findCheck(Found.Check);
  if (!Info || !Info->Check.rule())
    llvm::reportFatalInternalError(
        llvm::Twine(Found.Check) +
        " makes a claim, but has no rule to decide it");
  return *Info->Check.rule();
}

llvm::StringRef CheckInfo::page() const {
  for (const EmbeddedFile &Page : embeddedCheckPages())
    if (Page.Name == (Name + ".md").str())
      return Page.Text;
  return Summary;
}

} // namespace cutidy
