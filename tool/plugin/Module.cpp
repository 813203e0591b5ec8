// The checks, for `clang-tidy --load`.
#include "checks/Registry.h"
#include "checks/TidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "tool/plugin/Options.h"
#include "tool/plugin/Session.h"
#include <memory>

namespace cutidy::plugin {
namespace {

using clang::ast_matchers::MatchFinder;
using clang::tidy::ClangTidyContext;

/// Stands for one check. clang-tidy makes a new set of them for each unit, and
/// that set shares a session.
class HostedCheck : public clang::tidy::ClangTidyCheck {
public:
  HostedCheck(llvm::StringRef Name, ClangTidyContext *Context)
      : ClangTidyCheck(Name, Context), Name(Name), Context(*Context) {
    // --verify-config learns of options from the constructors.
    if (llvm::StringSet<> *Known = Context->getOptionsCollector())
      Known->insert_range(optionKeys());
  }

  void registerPPCallbacks(const clang::SourceManager & /*SM*/,
                           clang::Preprocessor *PP,
                           clang::Preprocessor * /*ModuleExpander*/) override {
    static thread_local std::weak_ptr<Session> Current;
    Shared = Current.lock();
    if (!Shared)
      Current = Shared = std::make_shared<Session>(Context);
    Shared->add(Name, *PP);
  }

  void registerMatchers(MatchFinder *Finder) override {
    Finder->addMatcher(clang::ast_matchers::translationUnitDecl(), this);
  }

  void check(const MatchFinder::MatchResult &Result) override {
    Shared->finish(*Result.Context);
  }

  void storeOptions(OptionMap &To) override {
    for (llvm::StringRef Key : optionKeys())
      To[Key] = Context.getOptions().CheckOptions.lookup(Key);
  }

private:
  std::string Name;
  ClangTidyContext &Context;
  std::shared_ptr<Session> Shared;
};

class CudaModule : public clang::tidy::ClangTidyModule {
public:
  void
  addCheckFactories(clang::tidy::ClangTidyCheckFactories &Factories) override {
    for (const CheckInfo &Check : allChecks())
      // The parser's errors go to clang-tidy, and not into a ParseRecord.
      if (!Check.Check.needsParseRecord())
        Factories.registerCheck<HostedCheck>(Check.Name);
  }
};

const clang::tidy::ClangTidyModuleRegistry::Add<CudaModule>
    Registration("cutidy-module", "Finds where a GPU error can be lost.");

} // namespace
} // namespace cutidy::plugin
