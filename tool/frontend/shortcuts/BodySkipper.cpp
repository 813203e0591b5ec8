#include "tool/frontend/shortcuts/BodySkipper.h"
#include "checks/analysis/ExecutionSpace.h"
#include "checks/analysis/FunctionRoles.h"
#include "clang/AST/Attr.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace cutidy {

bool BodySkipper::belongsToLibrary(const FunctionDecl &Function) const {
  SourceLocation Where = Unit.SM.getExpansionLoc(Function.getLocation());
  if (Where.isInvalid() || !Unit.SM.isInSystemHeader(Where))
    return false;
  // Other system headers may hold the project's checks, included through
  // -isystem.
  StringRef Namespace = outermostNamespaceOf(Function);
  const HeaderSearchOptions &Search =
      Unit.PP.getHeaderSearchInfo().getHeaderSearchOpts();
  return Namespace == "std" || Namespace.starts_with("__") ||
         Unit.SM.getFilename(Where).starts_with(Search.ResourceDir) ||
         Unit.isToolkitCode(Where) || Unit.isFrameworkCode(Where);
}

bool BodySkipper::shouldSkipFunctionBody(Decl *Declared) {
  const FunctionDecl *Function = Declared->getAsFunction();
  if (!Function || Function->getParentFunctionOrMethod())
    return false;
  if (Skips == DeviceCode && runsOnlyOnDevice(*Function))
    return true;
  return belongsToLibrary(*Function) &&
         (!Function->isDependentContext() ||
          (Skips >= ToolkitTemplates &&
           Unit.isToolkitCode(Function->getLocation())));
}

/// Returns whether \p Function may be taken off Clang's list of pending
/// instantiations, and if so marks it as skipped.
bool BodySkipper::skipInstantiation(FunctionDecl &Function) {
  if (!SkipsInstantiations || Function.getReturnType()->isUndeducedType())
    return false;
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  if (!Pattern || !belongsToLibrary(*Pattern))
    return false;
  if (Templates.mustInstantiate(Function)) {
    // The runtime's own templates, in no namespace, only pass pointers on.
    if ((Skips == DeviceCode ? !runsOnlyOnDevice(*Pattern)
                             : Pattern->hasSkippedBody()) &&
        !outermostNamespaceOf(*Pattern).empty() &&
        Unit.isToolkitCode(Pattern->getLocation()))
      WronglySkipped = Pattern;
    return false;
  }
  // Otherwise a function with internal linkage would be diagnosed as used but
  // not defined.
  Function.setHasSkippedBody();
  return true;
}

void BodySkipper::HandleCXXImplicitFunctionInstantiation(
    FunctionDecl *Function) {
  auto &Pending = Actions->PendingInstantiations;
  if (!Pending.empty() && Pending.back().first == Function &&
      skipInstantiation(*Function))
    Pending.pop_back();
}

void BodySkipper::watchForEndOfInput(TolerantParse &Parse) {
  Parse.addTokenListener([this](const Token &Tok) {
    // The parser also ends some inner runs of tokens with an eof.
    if (Tok.isNot(tok::eof) || Unit.PP.getCurrentFileLexer())
      return;
    Templates.noteEndOfInput();
    llvm::erase_if(Actions->PendingInstantiations, [&](const auto &Entry) {
      auto *Function = dyn_cast<FunctionDecl>(Entry.first);
      return Function && !Function->isDefined() && skipInstantiation(*Function);
    });
  });
}

} // namespace cutidy
