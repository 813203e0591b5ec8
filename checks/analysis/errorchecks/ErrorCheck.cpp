#include "checks/analysis/errorchecks/ErrorCheck.h"
#include "checks/analysis/Symbols.h"

namespace cutidy {

CheckEffects effectsOf(const ErrorCheck &Check) {
  const CheckBehavior &Behavior = Check.Behavior;
  CheckEffects Effects{.OnFailure = Behavior.OnFailure,
                       .Delegates =
                           !Behavior.ActsOnFailure && !Check.IsUsedOnStatus,
                       .DelegatesRead = Behavior.DelegatesRead,
                       .RaisesInHost = Behavior.RaisesInHost,
                       .ClearsLastError = Behavior.ClearsLastError,
                       .IsQuietAtExit = Behavior.IsQuietAtExit,
                       .IsSilent = !Behavior.Logs && Behavior.Handlers.empty()};
  for (const clang::FunctionDecl *Handler : Behavior.Handlers)
    Effects.Handlers.push_back(symbolOf(*Handler));
  return Effects;
}

} // namespace cutidy
