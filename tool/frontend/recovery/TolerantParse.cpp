#include "tool/frontend/recovery/TolerantParse.h"

#include "checks/analysis/ExecutionSpace.h"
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
  Frameworks.watch(*PP);
  PP->setTokenWatcher(
      [this, NoteSites = watchSites(*PP, Record)](const Token &Tok) mutable {
        HasReachedTheEnd |= Tok.is(tok::eof);
        size_t Known = Record.Sites.size();
        NoteSites(Tok);
        HasSiteInDeviceCode |= Record.Sites.size() > Known && isInDeviceCode();
        Frameworks.read(Tok);
        for (const auto &Listener : Listeners)
          Listener(Tok);
      });
}

void TolerantParse::watchSema(Sema &Actions) {
  this->Actions = &Actions;
  // Clang would declare separate host and device versions of operator new,
  // which conflict with the `__host__ __device__` one that nvcc.h includes.
  if (Command.hasPrelude())
    Actions.GlobalNewDeleteDeclared = true;
  Actions.addExternalSource(llvm::makeIntrusiveRefCnt<PlaceholderDecls>(
      Actions, Record, Frameworks, platform()));
}

void TolerantParse::readToEnd() {
  // The parser gives up at some errors, and what follows them must be counted.
  for (Token Tok; !HasReachedTheEnd; HasReachedTheEnd |= Tok.is(tok::eof))
    PP->Lex(Tok);
  // Clang refuses much device code that the vendor's compiler takes. Unless
  // that code calls the GPU's API, such an error hides nothing.
  if (!HasSiteInDeviceCode)
    llvm::erase_if(Record.Errors, std::mem_fn(&ParseError::IsInDeviceCode));
}

bool TolerantParse::isInDeviceCode() const {
  const FunctionDecl *Function =
      Actions && Actions->CurContext ? Actions->getCurFunctionDecl() : nullptr;
  return Function && runsOnlyOnDevice(*Function);
}

void TolerantParse::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                     const Diagnostic &Info) {
  if (Level == DiagnosticsEngine::Note && IsInRecordedError)
    return Record.Errors.back().Notes.push_back(Info.getLocation());
  IsInRecordedError = false;
  if (Level < DiagnosticsEngine::Error)
    return;
  // Under NDEBUG only cutidy compiles the argument of an assert, which may use
  // names that exist only in debug builds.
  if (Actions && PP->isMacroDefined("NDEBUG") &&
      isInAssert(Info.getLocation(), Actions->Context))
    return;
  llvm::SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  // nvcc.h makes a prototype without attributes `__host__ __device__`, which
  // conflicts with its later definition as a kernel.
  if (Info.getID() == diag::err_attributes_are_not_compatible &&
      Message.str().contains("'global'"))
    return;
  // Drop Clang's suggestion, which would name one of our placeholders.
  ParseError Error{Info.getLocation(), Info.getID(),
                   Message.str().split("; did you mean").first.str()};
  if (Info.getID() == diag::err_pp_file_not_found) {
    Error.MissingHeader = Message.str().drop_front().rsplit('\'').first.str();
    Record.LacksAHeader = true;
  } else {
    Error.IsInDeviceCode = isInDeviceCode();
  }
  if ((Info.getID() == diag::err_no_member ||
       Info.getID() == diag::err_no_member_suggest) &&
      Info.getArgKind(1) == DiagnosticsEngine::ak_declcontext)
    Error.Namespace = dyn_cast<NamespaceDecl>(
        llvm::bit_cast<const DeclContext *>(Info.getRawArg(1)));
  Record.Errors.push_back(std::move(Error));
  IsInRecordedError = true;
}

} // namespace cutidy
