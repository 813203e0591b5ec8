// Registers cutidy's checks as a module for `clang-tidy --load`.
#include "checks/Registry.h"
#include "checks/TidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "tool/plugin/Options.h"
#include "tool/plugin/Session.h"
#include "llvm/ADT/StringSet.h"
#include <memory>

namespace cutidy::plugin {
namespace {

using clang::ast_matchers::MatchFinder;
using clang::tidy::ClangTidyContext;

/// Represents one of cutidy's checks in clang-tidy. clang-tidy creates new
/// instances for each unit, and those of one unit share a Session.
class HostedCheck : public clang::tidy::ClangTidyCheck {
public:
  HostedCheck(llvm::StringRef Name, ClangTidyContext *Context)
      : ClangTidyCheck(Name, Context), Name(Name), Context(*Context) {
    // --verify-config learns of options from the constructors.
    if (llvm::StringSet<> *KnownOptions = Context->getOptionsCollector())
      KnownOptions->insert_range(optionKeys());
  }

  void registerPPCallbacks(const clang::SourceManager & /*SM*/,
                           clang::Preprocessor *PP,
                           clang::Preprocessor * /*ModuleExpander*/) override {
    static thread_local std::weak_ptr<Session> Current;
    UnitSession = Current.lock();
    if (!UnitSession)
      Current = UnitSession = std::make_shared<Session>(Context);
    UnitSession->addCheck(Name, *PP);
  }

  void registerMatchers(MatchFinder *Finder) override {
    Finder->addMatcher(clang::ast_matchers::translationUnitDecl(), this);
  }

  void check(const MatchFinder::MatchResult &Result) override {
    UnitSession->finish(*Result.Context);
  }

  void storeOptions(OptionMap &To) override {
    for (llvm::StringRef Key : optionKeys())
      To[Key] = Context.getOptions().CheckOptions.lookup(Key);
  }

private:
  std::string Name;
  ClangTidyContext &Context;
  std::shared_ptr<Session> UnitSession;
};

class ChecksModule : public clang::tidy::ClangTidyModule {
public:
  void
  addCheckFactories(clang::tidy::ClangTidyCheckFactories &Factories) override {
    for (const CheckInfo &Check : allChecks())
      // The plugin has no ParseRecord, since the parser's errors go to
      // clang-tidy.
      if (!Check.Check.needsParseRecord())
        Factories.registerCheck<HostedCheck>(Check.Name);
  }
};

const clang::tidy::ClangTidyModuleRegistry::Add<ChecksModule>
    Registration("cutidy-module", "Finds where a GPU error can be lost.");

} // namespace
} // namespace cutidy::plugin
