#include "tool/frontend/ParseUnit.h"

#include "checks/RunChecks.h"
#include "tool/frontend/GccVersion.h"
#include "tool/frontend/InputFiles.h"
#include "tool/frontend/RunFrontend.h"
#include "tool/frontend/SourceFileSystem.h"
#include "tool/frontend/recovery/BrokenLoops.h"
#include "tool/frontend/recovery/TolerantParse.h"
#include "tool/project/command/CompileCommand.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Sema/SemaConsumer.h"
#include "llvm/ADT/STLExtras.h"
#include <optional>

using namespace clang;

namespace cutidy {
namespace {

struct ParseOutput {
  UnitResult Result;
  /// If this is not empty, a parse of these texts would see more.
  Overlay Repaired;
};

class AnalysisConsumer : public SemaConsumer {
public:
  AnalysisConsumer(Preprocessor &PP, TolerantParse &Parse,
                   const AnalysisOptions &Options,
                   std::optional<ParseOutput> &Output)
      : PP(PP), Parse(Parse), Options(Options), Output(Output) {}

  void InitializeSema(Sema &Actions) override { Parse.watchSema(Actions); }

  void HandleTranslationUnit(ASTContext &AST) override {
    Parse.readToEnd();
    UnitContext Unit(AST, PP, Options, Parse.record(), Parse.platform());
    Output = {runChecks(Unit), withBrokenLoopsRewritten(Unit)};
  }

private:
  Preprocessor &PP;
  TolerantParse &Parse;
  const AnalysisOptions &Options;
  std::optional<ParseOutput> &Output;
};

class AnalysisAction : public ASTFrontendAction {
public:
  AnalysisAction(TolerantParse &Parse, const AnalysisOptions &Options,
                 const SourceFileSystem &Files, ParseHooks &Hooks)
      : Parse(Parse), Options(Options), Files(Files), Hooks(Hooks) {}

  std::optional<ParseOutput> Output;

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    Parse.watchPreprocessor(Compiler);
    if (unsigned Major = Parse.command().GccMajor)
      imitateGccVersion(Compiler.getPreprocessor(), Major);
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    if (std::unique_ptr<ASTConsumer> HookConsumer =
            Hooks.createConsumer(Compiler, Parse))
      Consumers.push_back(std::move(HookConsumer));
    Consumers.push_back(std::make_unique<AnalysisConsumer>(
        Compiler.getPreprocessor(), Parse, Options, Output));
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

  void EndSourceFileAction() override {
    if (Output)
      Output->Result.Inputs =
          inputFilesOf(getCompilerInstance().getPreprocessor(), Files);
  }

  TolerantParse &Parse;
  const AnalysisOptions &Options;
  const SourceFileSystem &Files;
  ParseHooks &Hooks;
};

void restrictToFiles(llvm::ArrayRef<std::string> Files, UnitResult &Result) {
  llvm::erase_if(Result.Findings, [&](const Finding &Found) {
    return !llvm::is_contained(Files, Found.Where.File);
  });
  llvm::erase_if(Result.Coverage.Files, [&](const FileSites &Sites) {
    return !llvm::is_contained(Files, Sites.File);
  });
}

llvm::Expected<ParseOutput> parseOnce(const TranslationUnit &Input,
                                      const AnalysisOptions &Options,
                                      const Overlay &Unsaved,
                                      ParseHooks &Hooks) {
  auto Files =
      llvm::makeIntrusiveRefCnt<SourceFileSystem>(Input.Directory, Unsaved);
  // The file is opened here so that the frontend later finds it under its real
  // name too.
  if (auto Main = Files->openFileForRead(Input.File); !Main)
    return llvm::createStringError(Files->readError().empty()
                                       ? "cannot read '" + Input.File +
                                             "': " + Main.getError().message()
                                       : Files->readError());
  TolerantParse Parse(Input.Command);
  AnalysisAction Action(Parse, Options, *Files, Hooks);
  if (llvm::Error Problem = runFrontend(
          Input.Command, Hooks.wrapFileSystem(Files), Parse, Action,
          [&](CompilerInvocation &Invocation) { Hooks.configure(Invocation); }))
    return Problem;

  if (!Files->readError().empty())
    return llvm::createStringError(Files->readError());
  if (!Action.Output)
    return llvm::createStringError(
        "cannot parse '" + Input.File + "'" +
        (Parse.record().Errors.empty()
             ? ""
             : ": " + Parse.record().Errors.front().Message));
  return std::move(*Action.Output);
}

/// Replaces the analysis in \p First by that of its repaired texts. The errors
/// and the inputs stay those of the code as it is written.
llvm::Error parseRepaired(TranslationUnit Input, const AnalysisOptions &Options,
                          ParseOutput &First) {
  Input.Command.Flags.push_back({Flag::Define, LoopMacro.str()});
  ParseHooks NoHooks;
  llvm::Expected<ParseOutput> Second =
      parseOnce(Input, Options, First.Repaired, NoHooks);
  if (!Second)
    return Second.takeError();
  UnitResult AsWritten = std::exchange(First.Result, std::move(Second->Result));
  AsWritten.Coverage.Files = std::move(First.Result.Coverage.Files);
  AsWritten.Coverage.Guards = std::move(First.Result.Coverage.Guards);
  First.Result.Coverage = std::move(AsWritten.Coverage);
  First.Result.Inputs = std::move(AsWritten.Inputs);
  return llvm::Error::success();
}

} // namespace

llvm::Expected<UnitResult> parseUnit(const TranslationUnit &Input,
                                     const AnalysisOptions &Options,
                                     const Overlay &Unsaved,
                                     ParseHooks *Hooks) {
  ParseHooks NoHooks;
  llvm::Expected<ParseOutput> Output =
      parseOnce(Input, Options, Unsaved, Hooks ? *Hooks : NoHooks);
  if (!Output)
    return Output.takeError();
  if (!Output->Repaired.empty()) {
    for (const auto &[Path, Text] : std::exchange(Output->Repaired, Unsaved))
      Output->Repaired[Path] = Text;
    if (llvm::Error Problem = parseRepaired(Input, Options, *Output))
      return Problem;
  }
  if (!Input.OnlyReportIn.empty())
    restrictToFiles(Input.OnlyReportIn, Output->Result);
  return std::move(Output->Result);
}

} // namespace cutidy
