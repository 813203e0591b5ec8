#include "checks/analysis/FunctionRoles.h"
#include "checks/analysis/FunctionBody.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cutidy {

static bool setsLegacyError(const FunctionDecl &Function) {
  if (!Function.getName().starts_with(legacyApi().Lib.Prefix) ||
      Function.getReturnType()->isEnumeralType())
    return false;
  const SourceManager &SM = Function.getASTContext().getSourceManager();
  SourceLocation Declared =
      SM.getFileLoc(Function.getFirstDecl()->getLocation());
  return llvm::sys::path::filename(SM.getFilename(Declared)) ==
         legacyApi().Header;
}

static bool isDeviceAlgorithm(const FunctionDecl &Function) {
  const auto *Class = dyn_cast<CXXRecordDecl>(Function.getDeclContext());
  if (!Function.getReturnType()->isEnumeralType())
    return false;
  const TemplateLibrary *Owner =
      findTemplateLibrary(outermostNamespaceOf(Function));
  return Owner &&
         ((Class && Owner->hasAlgorithmsIn(Class->getName())) ||
          llvm::is_contained(Owner->Launchers, Function.getNameAsString()));
}

Role roleOf(const FunctionDecl *Function) {
  if (!Function)
    return Role::Ordinary;
  if (!Function->getDeclContext()->getRedeclContext()->isTranslationUnit())
    return isDeviceAlgorithm(*Function) ? Role::DeviceAlgorithm
                                        : Role::Ordinary;
  if (!Function->getIdentifier())
    return Role::Ordinary;
  return setsLegacyError(*Function) ? Role::SetsLegacyError
                                    : roleOfName(Function->getName());
}

bool neverReturns(const FunctionDecl &Function,
                  std::optional<int64_t> LastArgument) {
  return Function.isNoReturn() || endsProgram(roleOf(&Function), LastArgument);
}

StopKind stopKindOf(const FunctionDecl &Function) {
  if (roleOf(&Function) == Role::RaisesInHost)
    return StopKind::Throws;
  if (const Stmt *Body = Function.getBody())
    return llvm::any_of(evaluatedStatements(*Body, Function.getASTContext()),
                        llvm::IsaPred<CXXThrowExpr>)
               ? StopKind::Throws
               : StopKind::Exits;
  const auto *Type = Function.getType()->getAs<FunctionProtoType>();
  return Function.isExternC() || !Type || Type->hasNoexceptExceptionSpec()
             ? StopKind::Exits
             : StopKind::Unknown;
}

StringRef outermostNamespaceOf(const Decl &Declared) {
  StringRef Name;
  for (const DeclContext *Scope = Declared.getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(Scope))
      Name = Namespace->getName();
  return Name;
}

} // namespace cutidy
