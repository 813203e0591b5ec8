#include "tool/plugin/Session.h"
#include "checks/RunChecks.h"
#include "tool/engine/CollectFindings.h"
#include "tool/plugin/Emitter.h"
#include "tool/plugin/Options.h"
#include "tool/project/Plan.h"
#include "tool/support/Files.h"

namespace cutidy::plugin {

void Session::add(llvm::StringRef Check, clang::Preprocessor &Source) {
  Checks.push_back(Check.str());
  PP = &Source;
}

void Session::finish(clang::ASTContext &AST) {
  if (std::exchange(IsFinished, true))
    return;
  if (llvm::Error Problem = analyse(AST))
    Context.configurationDiag("cutidy: %0", clang::DiagnosticIDs::Error)
        << llvm::toString(std::move(Problem));
}

llvm::Error Session::analyse(clang::ASTContext &AST) {
  // clang-tidy's own errors say what did not parse.
  const ParseRecord NoRecord;
  const AnalysisOptions NoOptions;
  TranslationUnit Input{
      .File = UnitContext(AST, *PP, NoOptions, NoRecord, defaultPlatform())
                  .pathOf(AST.getSourceManager().getMainFileID())};
  llvm::Expected<std::string> Root = findRoot({.Paths = {Input.File}});
  if (!Root)
    return Root.takeError();
  llvm::Expected<ConfigValues> Given =
      configValuesIn(Context.getOptions().CheckOptions, *Root);
  if (!Given)
    return Given.takeError();
  Given->Checks = Checks;
  ConfigTree Config(std::move(*Given), *Root);
  llvm::Expected<const EffectiveConfig &> Local = Config.ofFile(Input.File);
  if (!Local)
    return Local.takeError();
  if (Local->excludes(Input.File))
    return llvm::Error::success();

  AnalysedUnit Done{&Input, &Local->Analysis,
                    runChecks(UnitContext(AST, *PP, Local->Analysis, NoRecord,
                                          defaultPlatform()))};
  llvm::Expected<std::vector<Finding>> Findings = collectFindings(
      solveConfigurations(Done), Config,
      [&](const Finding &Found, const AnalysedUnit &) {
        // A statement that the parser dropped may be the check,
        // and only clang-tidy knows where the errors are.
        return (!Found.Claimed.Node && !Found.Claimed.IgnoredArgument) ||
               !AST.getDiagnostics().hasErrorOccurred();
      });
  if (!Findings)
    return Findings.takeError();
  emit(*Findings, Local->Values.RuntimeInclude, *PP, Context);
  return llvm::Error::success();
}

} // namespace cutidy::plugin
