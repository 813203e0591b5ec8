#include "tool/compile/parse/TolerantParse.h"

#include "tool/compile/parse/RemovedNames.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/ExternalSemaSource.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/SmallString.h"

using namespace clang;

namespace cutidy {
namespace {

class NameSource : public ExternalSemaSource {
public:
  bool LookupUnqualified(LookupResult &Lookup, Scope *) override {
    return findRemovedName(Lookup);
  }
};

} // namespace

void TolerantParse::watchPreprocessor(CompilerInstance &Instance) {
  Compiler = &Instance;
  Instance.getDiagnostics().setFatalsAsError(true);
  Instance.getPreprocessor().setTokenWatcher([this](const Token &Next) {
    for (const auto &Listener : Listeners)
      Listener(Next);
  });
}

void TolerantParse::watchSema(Sema &Actions) {
  // Clang would declare operator new once for each side, which contradicts the
  // one for both that nvcc.h includes.
  if (llvm::is_contained(Input.Arguments, "-U__CUDA__"))
    Actions.GlobalNewDeleteDeclared = true;
  Actions.addExternalSource(llvm::makeIntrusiveRefCnt<NameSource>());
}

void TolerantParse::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                     const Diagnostic &Info) {
  if (Level < DiagnosticsEngine::Error)
    return;
  llvm::SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  Record.Errors.push_back(
      {Info.getLocation(), Info.getID(), Message.str().str()});
}

} // namespace cutidy
