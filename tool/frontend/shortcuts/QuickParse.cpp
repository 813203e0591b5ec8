#include "tool/frontend/shortcuts/QuickParse.h"
#include "tool/frontend/pch/PCHValidator.h"
#include "tool/frontend/shortcuts/BodySkipper.h"
#include "tool/frontend/shortcuts/DeviceCodeScanner.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cutidy {
namespace {

class SystemHeaderWatch : public PPCallbacks {
public:
  explicit SystemHeaderWatch(bool &IsInside) : IsInside(IsInside) {}

  void FileChanged(SourceLocation, FileChangeReason,
                   SrcMgr::CharacteristicKind Kind, FileID) override {
    IsInside = SrcMgr::isSystem(Kind);
  }

private:
  bool &IsInside;
};

class EndOfUnit : public ASTConsumer {
public:
  explicit EndOfUnit(std::function<void()> Call) : Call(std::move(Call)) {}

  void HandleTranslationUnit(ASTContext &) override { Call(); }

private:
  std::function<void()> Call;
};

/// In C, a lookup would miss those of a precompiled header.
void revealEnumerators(TranslationUnitDecl &Top) {
  Top.buildLookup();
  for (Decl *Declared : Top.decls())
    if (auto *Enumeration = dyn_cast<EnumDecl>(Declared))
      for (EnumConstantDecl *Constant : Enumeration->enumerators())
        Top.makeDeclVisibleInContext(Constant);
}

/// One parse, and whether its shortcuts held.
class ShortcutParse : public ParseHooks {
public:
  ShortcutParse(const AnalysisOptions &Options, const PCHCommand &Command,
                const PrecompiledHeader *Header, bool SkipsDeviceCode)
      : Options(Options), Command(Command), Header(Header),
        SkipsDeviceCode(SkipsDeviceCode) {}

  IntrusiveRefCntPtr<DependencyRecorder> Recorder;
  /// Why the precompiled header may have changed the meaning; else empty.
  std::string RejectionReason;
  /// A name because of which device code must not be skipped; else empty.
  std::string InDeviceCode;

  IntrusiveRefCntPtr<llvm::vfs::FileSystem>
  wrap(IntrusiveRefCntPtr<SourceFileSystem> Files) override {
    Recorder = llvm::makeIntrusiveRefCnt<DependencyRecorder>(Files);
    if (Header)
      RejectionReason = Header->rejectionReasonFor(Command, *Recorder);
    if (!RejectionReason.empty())
      Header = nullptr;
    return Header ? Header->addTo(Recorder) : Recorder;
  }

  void configure(CompilerInvocation &Invocation) override {
    Invocation.getFrontendOpts().SkipFunctionBodies = true;
    if (Header)
      Header->addTo(Invocation);
  }

  std::unique_ptr<ASTConsumer> join(CompilerInstance &Compiler,
                                    TolerantParse &Parse) override {
    Preprocessor &PP = Compiler.getPreprocessor();
    Unit.emplace(Compiler.getASTContext(), PP, Options, Parse.record(),
                 Parse.platform());
    if (Header) {
      auto Watch = std::make_unique<PCHValidator>(PP, *Header, Command);
      Validator = Watch.get();
      PP.addPPCallbacks(std::move(Watch));
    }
    if (SkipsDeviceCode) {
      PP.addPPCallbacks(std::make_unique<SystemHeaderWatch>(IsInSystemHeader));
      Parse.listen([this](const Token &Next) {
        if (IsInSystemHeader)
          return;
        // Names can be made only once the precompiled header is loaded.
        if (!Device)
          Device.emplace(*Unit);
        Device->read(Next);
      });
    }
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    auto Skipping = std::make_unique<BodySkipper>(*Unit, SkipsDeviceCode);
    Skipper = Skipping.get();
    Consumers.push_back(std::move(Skipping));
    Consumers.push_back(
        std::make_unique<EndOfUnit>([this, &Compiler] { judge(Compiler); }));
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

  bool usedHeader() const { return Header; }
  bool held() const {
    return InDeviceCode.empty() && (!Header || RejectionReason.empty());
  }

private:
  void judge(CompilerInstance &Compiler) {
    if (Validator && !Compiler.getLangOpts().CPlusPlus)
      revealEnumerators(*Unit->AST.getTranslationUnitDecl());
    if (Validator)
      RejectionReason = Validator->rejectionReason(*Unit);
    if (Device)
      InDeviceCode = Device->evidence();
    if (const FunctionDecl *Missed = Skipper->missed()) {
      InDeviceCode = Missed->getNameAsString();
      if (Missed->isFromASTFile())
        RejectionReason = "it lacks the body of " + InDeviceCode;
    }
    // The worker is about to end.
    Compiler.getFrontendOpts().DisableFree = held();
  }

  const AnalysisOptions &Options;
  const PCHCommand &Command;
  const PrecompiledHeader *Header;
  bool SkipsDeviceCode;

  std::optional<UnitContext> Unit;
  std::optional<DeviceCodeScanner> Device;
  BodySkipper *Skipper = nullptr;
  PCHValidator *Validator = nullptr;
  bool IsInSystemHeader = false;
};

} // namespace

llvm::Expected<ParsedUnit> parseWithShortcuts(const TranslationUnit &Input,
                                              const AnalysisOptions &Options,
                                              const Overlay &Unsaved,
                                              const PrecompiledHeader *Header) {
  PCHCommand Command(Input.Command);
  std::vector<std::string> Route;
  for (bool SkipsDeviceCode = Input.Command.isGpuLanguage();;) {
    ShortcutParse Parse(Options, Command, Header, SkipsDeviceCode);
    llvm::Expected<UnitResult> Result =
        parseUnit(Input, Options, Unsaved, &Parse);
    if (!Result && !Parse.usedHeader())
      return Result.takeError();
    if (!Result)
      Parse.RejectionReason = llvm::toString(Result.takeError());

    if (!Parse.RejectionReason.empty()) {
      Route.push_back("without the precompiled header, as " +
                      Parse.RejectionReason);
      Header = nullptr;
    }
    if (!Parse.InDeviceCode.empty()) {
      Route.push_back("with its device code, because of " + Parse.InDeviceCode);
      SkipsDeviceCode = false;
    }
    if (!Parse.held())
      continue;

    FileDependencies Dependencies = Parse.Recorder->dependencies();
    if (Header) {
      Route.push_back("with " +
                      describePCH(Header->Contents.Headers, Input.Command));
      Dependencies.add(Header->Contents.Dependencies);
    }
    return ParsedUnit{std::move(*Result), std::move(Dependencies),
                      llvm::join(Route, "; ")};
  }
}

} // namespace cutidy
