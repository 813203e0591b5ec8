#include "tool/plugin/Session.h"
#include "checks/RunChecks.h"
#include "tool/engine/CollectFindings.h"
#include "tool/plugin/Emitter.h"
#include "tool/plugin/Options.h"
#include "tool/project/Plan.h"
#include "tool/project/config/ConfigTree.h"
#include <utility>

namespace cutidy::plugin {

void Session::addCheck(llvm::StringRef Check, clang::Preprocessor &UnitPP) {
  Checks.push_back(Check.str());
  PP = &UnitPP;
}

void Session::finish(clang::ASTContext &AST) {
  if (std::exchange(IsFinished, true))
    return;
  if (llvm::Error Problem = analyse(AST))
    Context.configurationDiag("cutidy: %0", clang::DiagnosticIDs::Error)
        << llvm::toString(std::move(Problem));
}

static const Platform &platformOfMacros(clang::Preprocessor &PP) {
  for (const Platform *Gpu : platforms())
    for (llvm::StringRef Macro : Gpu->Compiler.SelectingMacros)
      if (PP.isMacroDefined(Macro))
        return *Gpu;
  return defaultPlatform();
}

llvm::Error Session::analyse(clang::ASTContext &AST) {
  // The record of the parse stays empty, as clang-tidy reports the compiler's
  // errors itself.
  const ParseRecord NoRecord;
  const AnalysisOptions NoOptions;
  const Platform &Gpu = platformOfMacros(*PP);
  TranslationUnit Input{
      .File = UnitContext(AST, *PP, NoOptions, NoRecord, Gpu)
                  .pathOf(AST.getSourceManager().getMainFileID())};
  llvm::Expected<std::string> Root = findRoot({.Paths = {Input.File}});
  if (!Root)
    return Root.takeError();
  llvm::Expected<ConfigValues> Overrides =
      configValuesIn(Context.getOptions().CheckOptions, *Root);
  if (!Overrides)
    return Overrides.takeError();
  Overrides->Checks = Checks;
  ConfigTree Config(std::move(*Overrides), *Root);
  llvm::Expected<const EffectiveConfig &> FileConfig =
      Config.ofFile(Input.File);
  if (!FileConfig)
    return FileConfig.takeError();
  if (FileConfig->excludes(Input.File))
    return llvm::Error::success();

  AnalysedUnit Unit{
      &Input, &FileConfig->Analysis,
      runChecks(UnitContext(AST, *PP, FileConfig->Analysis, NoRecord, Gpu))};
  llvm::Expected<std::vector<Finding>> Findings = collectFindings(
      solveConfigurations(Unit), Config,
      [&](const Finding &Found, const AnalysedUnit &) {
        // After a compiler error, findings that depend on a path or on an
        // ignored argument are left out. The parser may have dropped the
        // statement that checks, and only clang-tidy knows where the errors
        // are.
        return (!Found.Claimed.Node && !Found.Claimed.IgnoredArgument) ||
               !AST.getDiagnostics().hasErrorOccurred();
      });
  if (!Findings)
    return Findings.takeError();
  emit(*Findings, FileConfig->Values.RuntimeInclude, *PP, Context);
  return llvm::Error::success();
}

} // namespace cutidy::plugin
