#include "tool/frontend/ParseUnit.h"

#include "checks/RunChecks.h"
#include "tool/frontend/RunFrontend.h"
#include "tool/frontend/SourceFileSystem.h"
#include "tool/frontend/recovery/TolerantParse.h"
#include "tool/project/command/CompileCommand.h"
#include "tool/support/Files.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Sema/SemaConsumer.h"
#include "llvm/ADT/STLExtras.h"
#include <map>
#include <optional>

using namespace clang;

namespace cutidy {
namespace {

class AnalysisConsumer : public SemaConsumer {
public:
  AnalysisConsumer(Preprocessor &PP, TolerantParse &Parse,
                   const AnalysisOptions &Options,
                   std::optional<UnitResult> &Result)
      : PP(PP), Parse(Parse), Options(Options), Result(Result) {}

  void InitializeSema(Sema &Actions) override { Parse.watchSema(Actions); }

  void HandleTranslationUnit(ASTContext &AST) override {
    Parse.readToEnd();
    Result = runChecks(
        UnitContext(AST, PP, Options, Parse.record(), Parse.platform()));
  }

private:
  Preprocessor &PP;
  TolerantParse &Parse;
  const AnalysisOptions &Options;
  std::optional<UnitResult> &Result;
};

class AnalysisAction : public ASTFrontendAction {
public:
  AnalysisAction(TolerantParse &Parse, const AnalysisOptions &Options,
                 const SourceFileSystem &Files, ParseHooks &Hooks)
      : Parse(Parse), Options(Options), Files(Files), Hooks(Hooks) {}

  std::optional<UnitResult> Result;

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    Parse.watchPreprocessor(Compiler);
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    if (std::unique_ptr<ASTConsumer> HookConsumer =
            Hooks.createConsumer(Compiler, Parse))
      Consumers.push_back(std::move(HookConsumer));
    Consumers.push_back(std::make_unique<AnalysisConsumer>(
        Compiler.getPreprocessor(), Parse, Options, Result));
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

  void EndSourceFileAction() override {
    if (!Result)
      return;
    const SourceManager &SM = getCompilerInstance().getSourceManager();
    std::map<std::string, bool> IsSystem;
    for (unsigned I = 0; I < SM.local_sloc_entry_size(); ++I) {
      const SrcMgr::SLocEntry &Entry = SM.getLocalSLocEntry(I);
      if (!Entry.isFile())
        continue;
      if (auto File = Entry.getFile().getContentCache().OrigEntry)
        IsSystem
            .try_emplace(File->getFileEntry().tryGetRealPathName().str(), true)
            .first->second &=
            SrcMgr::isSystem(Entry.getFile().getFileCharacteristic());
    }
    for (const auto &[Path, System] : IsSystem)
      if (auto Hash = Files.hashOf(Path);
          Hash && !isWithin(Path, BuiltinFolder))
        Result->Inputs.push_back({Path, *Hash, System});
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

} // namespace

llvm::Expected<UnitResult> parseUnit(const TranslationUnit &Input,
                                     const AnalysisOptions &Options,
                                     const Overlay &Unsaved,
                                     ParseHooks *Hooks) {
  ParseHooks NoHooks;
  if (!Hooks)
    Hooks = &NoHooks;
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
  AnalysisAction Action(Parse, Options, *Files, *Hooks);
  if (llvm::Error Problem =
          runFrontend(Input.Command, Hooks->wrapFileSystem(Files), Parse,
                      Action, [&](CompilerInvocation &Invocation) {
                        Hooks->configure(Invocation);
                      }))
    return Problem;

  if (!Files->readError().empty())
    return llvm::createStringError(Files->readError());
  if (!Action.Result)
    return llvm::createStringError(
        "cannot parse '" + Input.File + "'" +
        (Parse.record().Errors.empty()
             ? ""
             : ": " + Parse.record().Errors.front().Message));
  if (!Input.OnlyReportIn.empty())
    restrictToFiles(Input.OnlyReportIn, *Action.Result);
  return std::move(*Action.Result);
}

} // namespace cutidy
