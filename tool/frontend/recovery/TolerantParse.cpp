#include "tool/frontend/recovery/TolerantParse.h"

#include "checks/analysis/Macros.h"
#include "checks/analysis/coverage/SiteWatcher.h"
#include "tool/frontend/recovery/PlaceholderDecls.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/SmallString.h"

using namespace clang;

namespace cutidy {

void TolerantParse::watchPreprocessor(CompilerInstance &Compiler) {
  Compiler.getDiagnostics().setFatalsAsError(true);
  PP = &Compiler.getPreprocessor();
  PP->setTokenWatcher(
      [this, NoteSites = watchSites(*PP, Record)](const Token &Next) mutable {
        HasReachedTheEnd |= Next.is(tok::eof);
        NoteSites(Next);
        for (const auto &Listener : Listeners)
          Listener(Next);
      });
}

void TolerantParse::watchSema(Sema &Actions) {
  AST = &Actions.Context;
  // Clang would declare operator new once for each side, which contradicts the
  // one for both that nvcc.h includes.
  if (Command.hasPrelude())
    Actions.GlobalNewDeleteDeclared = true;
  Actions.addExternalSource(
      llvm::makeIntrusiveRefCnt<PlaceholderDecls>(Actions, Record, platform()));
}

void TolerantParse::readToEnd() {
  // The parser gives up at some errors, and what follows them must be counted.
  for (Token Next; !HasReachedTheEnd; HasReachedTheEnd |= Next.is(tok::eof))
    PP->Lex(Next);
}

void TolerantParse::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                     const Diagnostic &Info) {
  if (Level < DiagnosticsEngine::Error)
    return;
  // Only the analysis compiles this argument, which may name debug-only code.
  if (AST && PP->isMacroDefined("NDEBUG") &&
      isInAssert(Info.getLocation(), *AST))
    return;
  llvm::SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  // nvcc.h puts a kernel's prototype on both sides, like any function.
  if (Info.getID() == diag::err_attributes_are_not_compatible &&
      Message.str().contains("'global'"))
    return;
  // What Clang would suggest is a stand-in.
  ParseError Error{Info.getLocation(), Info.getID(),
                   Message.str().split("; did you mean").first.str()};
  if (Info.getID() == diag::err_pp_file_not_found) {
    Error.MissingHeader = Message.str().drop_front().rsplit('\'').first.str();
    Record.LacksAHeader = true;
  }
  Record.Errors.push_back(std::move(Error));
}

} // namespace cutidy
