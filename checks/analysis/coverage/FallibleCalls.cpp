#include "checks/analysis/coverage/FallibleCalls.h"
#include "checks/analysis/FunctionRoles.h"
#include "checks/platform/NamingRules.h"
#include "clang/AST/Decl.h"

using namespace clang;

namespace cutidy {

static DeclContext::lookup_result atFileScope(StringRef Name,
                                              const ASTContext &AST) {
  return AST.getTranslationUnitDecl()->lookup(&AST.Idents.get(Name));
}

QualType declaredStatusOf(const Library &Lib, const ASTContext &AST) {
  for (const NamedDecl *Found : atFileScope(Lib.Type, AST))
    if (const auto *Alias = dyn_cast<TypedefNameDecl>(Found))
      return Alias->getUnderlyingType();
  return {};
}

bool canFail(const FunctionDecl &Function, const StatusTypes &Statuses) {
  return Statuses.libraryOf(Function.getReturnType()) ||
         roleOf(&Function) == Role::SetsLegacyError;
}

bool isDeclared(StringRef Name, const ASTContext &AST) {
  // In C, calling an unknown function declares it implicitly.
  return llvm::any_of(atFileScope(Name, AST), [](const NamedDecl *Found) {
    return !Found->isImplicit();
  });
}

bool namesFallibleCall(StringRef Name, const ASTContext &AST,
                       const StatusTypes &Statuses) {
  const Library *Lib = libraryByName(Name);
  if (!Lib)
    return false;
  if (!isDeclared(Name, AST))
    return !looksLikeCheckName(Name) && !Name.ends_with("_t") &&
           llvm::is_contained({ResultKind::Status, ResultKind::Unknown},
                              resultByName(*Lib, Name));
  return llvm::any_of(atFileScope(Name, AST), [&](const NamedDecl *Found) {
    return Found->getAsFunction() && canFail(*Found->getAsFunction(), Statuses);
  });
}

} // namespace cutidy
