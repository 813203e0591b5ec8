#include "checks/fixes/Convention.h"

namespace cutidy {

void Convention::add(const UsedCheck &Check, Reaction OnFailure) {
  if (Check.Name == "if" || Check.Name.starts_with("CUTIDY_") ||
      !Counted.emplace(Check.Form, Check.Function).second)
    return;
  Uses[llvm::to_underlying(Check.Purpose)] += Check.Count;
  FatalUses += OnFailure.isFatal() ? Check.Count : 0;
}

} // namespace cutidy
