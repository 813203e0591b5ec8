#include "tool/frontend/pch/PCHBuilder.h"
#include "tool/frontend/RunFrontend.h"
#include "tool/frontend/pch/PCHSelection.h"
#include "tool/frontend/pch/PrecompiledHeader.h"
#include "tool/frontend/shortcuts/BodySkipper.h"
#include "tool/support/Codec.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace cutidy {
namespace {

class IncludeRecorder : public PPCallbacks {
public:
  IncludeRecorder(const SourceManager &SM, PCHContents &Contents)
      : SM(SM), Contents(Contents) {
    Contents.Files.emplace_back();
  }

  void InclusionDirective(SourceLocation Hash, const Token &, StringRef Name,
                          bool, CharSourceRange, OptionalFileEntryRef File,
                          StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    noteSearch(Name);
    if (!File)
      return;
    unsigned Included = indexOf(*File);
    FileID From = SM.getFileID(Hash);
    if (From == SM.getMainFileID()) {
      if (!mayBeUnrequested(Name))
        Contents.Required.push_back(Included);
      return;
    }
    OptionalFileEntryRef Includer = SM.getFileEntryRefForID(From);
    unsigned Index = Includer ? indexOf(*Includer) : 0;
    Contents.Files[Index].Includes.push_back(Included);
  }

  void HasInclude(SourceLocation, StringRef Name, bool, OptionalFileEntryRef,
                  SrcMgr::CharacteristicKind) override {
    noteSearch(Name);
  }

private:
  void noteSearch(StringRef Name) {
    // Such a name is found beside its includer, or needs no search.
    if (!Name.starts_with("/") && !Name.starts_with("."))
      Contents.Searched.emplace_back(Name);
  }

  unsigned indexOf(FileEntryRef File) {
    auto [Entry, IsNew] =
        Indices.try_emplace(&File.getFileEntry(), Contents.Files.size());
    if (IsNew)
      Contents.Files.push_back({removeDots(File.getName())});
    return Entry->second;
  }

  const SourceManager &SM;
  PCHContents &Contents;
  llvm::DenseMap<const FileEntry *, unsigned> Indices;
};

class TolerantConsumer : public SemaConsumer {
public:
  explicit TolerantConsumer(TolerantParse &Parse) : Parse(Parse) {}

  void InitializeSema(Sema &S) override {
    Actions = &S;
    Parse.watchSema(S);
  }

  void HandleTranslationUnit(ASTContext &) override {
    // Otherwise every unit would deserialize all of these declarations, only to
    // look for errors in device code and for what the libraries leave unused.
    Actions->DeclsToCheckForDeferredDiags.clear();
    auto &Unused = Actions->UnusedFileScopedDecls;
    Unused.erase(Unused.begin(nullptr, /*LocalOnly=*/true), Unused.end());
    // Nor need every unit instantiate what only the libraries have used. No
    // code of the project can be reached from there.
    Actions->PendingInstantiations.clear();
    Actions->VTableUses.clear();
  }

private:
  TolerantParse &Parse;
  Sema *Actions = nullptr;
};

class PrecompileAction : public ASTFrontendAction {
public:
  explicit PrecompileAction(TolerantParse &Parse) : Parse(Parse) {}

  std::shared_ptr<PCHBuffer> Ast = std::make_shared<PCHBuffer>();
  PCHContents Contents;

private:
  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    Preprocessor &PP = Compiler.getPreprocessor();
    Parse.watchPreprocessor(Compiler);
    PP.addPPCallbacks(
        std::make_unique<IncludeRecorder>(PP.getSourceManager(), Contents));
    Unit.emplace(Compiler.getASTContext(), PP, NoOptions, Parse.record(),
                 Parse.platform());

    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    Consumers.push_back(std::make_unique<TolerantConsumer>(Parse));
    Consumers.push_back(std::make_unique<BodySkipper>(
        *Unit, Compiler.getLangOpts().CUDA ? BodySkipper::DeviceCode
                                           : BodySkipper::Nothing));
    Consumers.push_back(std::make_unique<PCHGenerator>(
        PP, Compiler.getModuleCache(), /*OutputFile=*/"", /*isysroot=*/"", Ast,
        Compiler.getCodeGenOpts(),
        ArrayRef<std::shared_ptr<ModuleFileExtension>>(),
        /*AllowASTWithErrors=*/true, /*IncludeTimestamps=*/false));
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

  void EndSourceFileAction() override {
    for (const auto &Identifier :
         getCompilerInstance().getPreprocessor().getIdentifierTable())
      Contents.Identifiers.push_back(llvm::xxh3_64bits(Identifier.first()));
    llvm::sort(Contents.Identifiers);
    llvm::sort(Contents.Searched);
    Contents.Searched.erase(llvm::unique(Contents.Searched),
                            Contents.Searched.end());
  }

  TolerantParse &Parse;
  AnalysisOptions NoOptions;
  std::optional<UnitContext> Unit;
};

} // namespace

llvm::Expected<std::string> precompile(CompileCommand Command,
                                       ArrayRef<std::string> Headers) {
  Command.File = PrecompiledHeader::sourcePath();
  auto Files = llvm::makeIntrusiveRefCnt<DependencyRecorder>(
      llvm::makeIntrusiveRefCnt<SourceFileSystem>(
          "/",
          Overlay{{Command.File, PrecompiledHeader::sourceText(Headers)}}));
  TolerantParse Parse(Command);
  PrecompileAction Action(Parse);
  if (llvm::Error Problem = runFrontend(
          Command, Files, Parse, Action, [](CompilerInvocation &Invocation) {
            Invocation.getFrontendOpts().SkipFunctionBodies = true;
            Invocation.getFrontendOpts().DisableFree = true;
            Invocation.getLangOpts().CompilingPCH = true;
          }))
    return Problem;
  if (!Parse.record().Errors.empty())
    return llvm::createStringError(Parse.record().Errors.front().Message);
  if (!Action.Ast->IsComplete)
    return llvm::createStringError("Clang wrote none");

  Action.Contents.Headers = Headers;
  Action.Contents.Dependencies = Files->dependencies();
  Action.Contents.DependenciesId =
      llvm::xxh3_64bits(encode(Action.Contents.Dependencies));
  return PrecompiledHeader::pack(
      {Action.Ast->Data.data(), Action.Ast->Data.size()}, Action.Contents);
}

} // namespace cutidy
