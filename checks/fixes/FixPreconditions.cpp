#include "checks/fixes/FixPreconditions.h"
#include "checks/analysis/ExecutionSpace.h"
#include "checks/analysis/Expressions.h"
#include "checks/platform/RoutineFailures.h"

using namespace clang;

namespace cutidy {

ConstraintSet constraintsOf(const StatusCall &Call) {
  return routineFailureOf(plainNameOf(Call.Callee)) == RoutineFailure::None
             ? 0
             : Teardown;
}

StringRef whyNoFixFor(const StatusCall &Call, const UnitAnalysis &Analysis) {
  if (routineFailureOf(plainNameOf(Call.Callee)) == RoutineFailure::Answer)
    return "this call can fail in a correct program, so its result needs "
           "handling of its own";
  if (Analysis.variesByInstantiation(Call))
    return "the call returns a status in only some instantiations";
  return "";
}

/// Whether an #if keeps the site out of every compilation for the device.
static bool isHostOnly(const EditSite &At) {
  auto OnDevice = [&](StringRef Macro) {
    return Macro == At.Body.Unit.Gpu.Language.DeviceMacro
               ? MacroState{Truth::True, Truth::True}
               : MacroState();
  };
  return llvm::any_of(At.File.directives().conditionsAt(At.Bytes.Begin),
                      [&](const IfCondition &Condition) {
                        return Condition.evaluate(OnDevice) == Truth::False;
                      });
}

StringRef whyNoFixAt(const std::optional<EditSite> &At) {
  if (!At)
    return "it is written in a macro";
  // A lambda runs where the function around it does, unless it says otherwise.
  for (const DeclContext *Scope = &At->Body.Function; Scope;
       Scope = Scope->getParent()) {
    const auto *Function = dyn_cast<FunctionDecl>(Scope);
    if (!Function || !(hasExplicitAttr<CUDADeviceAttr>(*Function) ||
                       Function->hasAttr<CUDAGlobalAttr>()))
      continue;
    if (!hasExplicitAttr<CUDAHostAttr>(*Function))
      return "it is in device code";
    if (!isHostOnly(*At))
      return "this line is compiled for the device too";
  }
  return "";
}

bool mayIncludeAt(const EditSite &At) {
  const SourceManager &SM = At.Body.Unit.SM;
  auto IsElsewhere = [&](SourceLocation Loc) {
    return Loc.isValid() &&
           SM.getFileID(SM.getExpansionLoc(Loc)) != SM.getFileID(At.Loc);
  };
  for (const DeclContext *Scope = patternOf(At.Body.Function);
       !Scope->isTranslationUnit(); Scope = Scope->getLexicalParent())
    // The runtime header also works inside `extern "C"`.
    if (!isa<LinkageSpecDecl>(Scope) &&
        IsElsewhere(cast<Decl>(Scope)->getEndLoc()))
      return false;
  return true;
}

StringRef whyNoRuntimeCheckAt(const EditSite &At) {
  // This applies even if the header is already included, since only an earlier
  // --fix may have made it so.
  if (!mayIncludeAt(At))
    return "the project has no check in reach, and the file is included where "
           "it can't include a header";
  const FunctionDecl &Function = At.Body.Function;
  if (!At.Body.Unit.AST.getLangOpts().CPlusPlus && Function.isInlined() &&
      Function.isExternallyVisible() &&
      !Function.isInlineDefinitionExternallyVisible())
    return "C does not let this inline function call the static ones of the "
           "runtime header";
  return "";
}

} // namespace cutidy
