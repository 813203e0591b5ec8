#include "tool/frontend/shortcuts/QuickParse.h"
#include "tool/frontend/pch/PCHValidator.h"
#include "tool/frontend/shortcuts/BodySkipper.h"
#include "tool/frontend/shortcuts/DeviceCodeScanner.h"
#include "tool/frontend/shortcuts/SharedParse.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cutidy {
namespace {

class SystemHeaderTracker : public PPCallbacks {
public:
  explicit SystemHeaderTracker(bool &IsInside) : IsInside(IsInside) {}

  void FileChanged(SourceLocation, FileChangeReason,
                   SrcMgr::CharacteristicKind Kind, FileID) override {
    IsInside = SrcMgr::isSystem(Kind);
  }

private:
  bool &IsInside;
};

class EndOfUnitCallback : public ASTConsumer {
public:
  explicit EndOfUnitCallback(std::function<void()> Call)
      : Call(std::move(Call)) {}

  void HandleTranslationUnit(ASTContext &) override { Call(); }

private:
  std::function<void()> Call;
};

/// Makes enumerators visible to lookups in \p Top. In C, these would miss the
/// enumerators of a precompiled header.
void revealEnumerators(TranslationUnitDecl &Top) {
  Top.buildLookup();
  for (Decl *Declared : Top.decls())
    if (auto *Enumeration = dyn_cast<EnumDecl>(Declared))
      for (EnumConstantDecl *Constant : Enumeration->enumerators())
        Top.makeDeclVisibleInContext(Constant);
}

/// Applies the shortcuts to one parse, and records whether they were safe.
class ShortcutParse : public ParseHooks {
public:
  ShortcutParse(const AnalysisOptions &Options, const PCHCommand &Command,
                const PrecompiledHeader *Header, BodySkipper::Level Skips,
                bool SkipsInstantiations, SharedParse *Shared)
      : Options(Options), Command(Command), Header(Header), Shared(Shared),
        Skips(Skips), SkipsInstantiations(SkipsInstantiations) {}

  IntrusiveRefCntPtr<DependencyRecorder> Recorder;
  /// Why the precompiled header may have changed the meaning, or "".
  std::string RejectionReason;
  /// A name that shows that device code must not be skipped, or "".
  std::string DeviceCodeEvidence;
  /// Whether that name is one of the toolkit's templates.
  bool NeedsToolkitTemplates = false;
  /// The project's template that a library's may have to instantiate, or "".
  std::string InstantiationEvidence;

  IntrusiveRefCntPtr<llvm::vfs::FileSystem>
  wrapFileSystem(IntrusiveRefCntPtr<SourceFileSystem> Files) override {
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

  std::unique_ptr<ASTConsumer> createConsumer(CompilerInstance &Compiler,
                                              TolerantParse &Parse) override {
    Preprocessor &PP = Compiler.getPreprocessor();
    Unit.emplace(Compiler.getASTContext(), PP, Options, Parse.record(),
                 Parse.platform());
    if (Shared)
      Shared->attachTo(PP);
    if (Header) {
      auto OwnedValidator =
          std::make_unique<PCHValidator>(PP, *Header, Command, [this] {
            return Shared && Shared->isCatchingUp();
          });
      Validator = OwnedValidator.get();
      PP.addPPCallbacks(std::move(OwnedValidator));
    }
    if (Skips == BodySkipper::DeviceCode) {
      PP.addPPCallbacks(
          std::make_unique<SystemHeaderTracker>(IsInSystemHeader));
      Parse.addTokenListener([this](const Token &Tok) {
        if (IsInSystemHeader)
          return;
        // The scanner creates identifiers, which has to wait until the
        // precompiled header is loaded.
        if (!DeviceScanner)
          DeviceScanner.emplace(*Unit);
        DeviceScanner->read(Tok);
      });
    }
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    auto OwnedSkipper = std::make_unique<BodySkipper>(*Unit, Skips);
    Skipper = OwnedSkipper.get();
    if (!SkipsInstantiations)
      Skipper->keepInstantiations();
    Skipper->watchForEndOfInput(Parse);
    Consumers.push_back(std::move(OwnedSkipper));
    Consumers.push_back(std::make_unique<EndOfUnitCallback>(
        [this, &Compiler] { verifyShortcuts(Compiler); }));
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

  bool isShared() const { return Shared; }
  bool usedHeader() const { return Header; }
  bool shortcutsWereSafe() const {
    return DeviceCodeEvidence.empty() && InstantiationEvidence.empty() &&
           (!Header || RejectionReason.empty());
  }

private:
  void verifyShortcuts(CompilerInstance &Compiler) {
    if (Validator && !Compiler.getLangOpts().CPlusPlus)
      revealEnumerators(*Unit->AST.getTranslationUnitDecl());
    if (Validator)
      RejectionReason = Validator->rejectionReason(*Unit);
    StatusNames Declared(*Unit);
    if (DeviceScanner)
      DeviceCodeEvidence = DeviceScanner->evidence(Declared);
    if (const FunctionDecl *Template =
            SkipsInstantiations ? Declared.templateNeedingInstances(*Unit)
                                : nullptr)
      InstantiationEvidence = Template->getNameAsString();
    if (const FunctionDecl *WronglySkipped = Skipper->wronglySkipped()) {
      DeviceCodeEvidence = WronglySkipped->getNameAsString();
      NeedsToolkitTemplates = true;
      if (WronglySkipped->isFromASTFile())
        RejectionReason = "it lacks the body of " + DeviceCodeEvidence;
    }
    // Unless another parse follows, the worker is about to exit, so freeing the
    // AST would waste time.
    Compiler.getFrontendOpts().DisableFree = shortcutsWereSafe();
  }

  const AnalysisOptions &Options;
  const PCHCommand &Command;
  const PrecompiledHeader *Header;
  SharedParse *Shared;
  BodySkipper::Level Skips;
  bool SkipsInstantiations;

  std::optional<UnitContext> Unit;
  std::optional<DeviceCodeScanner> DeviceScanner;
  BodySkipper *Skipper = nullptr;
  PCHValidator *Validator = nullptr;
  bool IsInSystemHeader = false;
};

} // namespace

llvm::Expected<ParsedUnit> parseWithShortcuts(const TranslationUnit &Input,
                                              const AnalysisOptions &Options,
                                              const Overlay &Unsaved,
                                              Shortcuts First,
                                              SharedParse *Shared) {
  const PrecompiledHeader *Header = First.Header;
  PCHCommand Command(Input.Command);
  std::vector<std::string> ShortcutSummary;
  bool SkipsInstantiations = true;
  BodySkipper::Level Skips = Input.Command.isGpuLanguage()
                                 ? BodySkipper::DeviceCode
                                 : BodySkipper::Nothing;
  if (Skips == BodySkipper::DeviceCode && !First.SkipsDeviceCode) {
    ShortcutSummary.emplace_back("with its device code, because of <<<");
    Skips = BodySkipper::ToolkitTemplates;
  }
  for (;;) {
    ShortcutParse Parse(Options, Command, Header, Skips, SkipsInstantiations,
                        std::exchange(Shared, nullptr));
    llvm::Expected<UnitResult> Result =
        parseUnit(Input, Options, Unsaved, &Parse);
    if (!Result && !Parse.usedHeader())
      return Result.takeError();
    if (!Result)
      Parse.RejectionReason = llvm::toString(Result.takeError());

    if (!Parse.RejectionReason.empty()) {
      ShortcutSummary.push_back("without the precompiled header, as " +
                                Parse.RejectionReason);
      Header = nullptr;
    }
    if (!Parse.DeviceCodeEvidence.empty()) {
      ShortcutSummary.push_back("with its device code, because of " +
                                Parse.DeviceCodeEvidence);
      Skips = Parse.NeedsToolkitTemplates ? BodySkipper::Nothing
                                          : BodySkipper::ToolkitTemplates;
    }
    if (!Parse.InstantiationEvidence.empty()) {
      ShortcutSummary.push_back("with all instantiations, because of " +
                                Parse.InstantiationEvidence);
      // The precompiled header lacks the bodies of the toolkit's templates.
      Header = nullptr;
      Skips = BodySkipper::Nothing;
      SkipsInstantiations = false;
    }
    if (!Parse.shortcutsWereSafe())
      continue;

    if (Parse.isShared())
      ShortcutSummary.emplace_back("in a shared parse");
    if (Header)
      ShortcutSummary.push_back(
          "with " + describePCH(Header->Contents.Headers, Input.Command));
    return ParsedUnit{std::move(*Result), Parse.Recorder->dependencies(),
                      Header ? Header->Contents.DependenciesId : 0,
                      llvm::join(ShortcutSummary, "; ")};
  }
}

} // namespace cutidy
