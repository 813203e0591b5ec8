#include "checks/analysis/coverage/FallibleCalls.h"
#include "checks/analysis/FunctionRoles.h"
#include "clang/AST/Decl.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cutidy {

const Library *libraryByName(StringRef Name) {
  for (const Library &Known : knownLibraries()) {
    StringRef Rest = Name;
    if (!Rest.consume_front(Known.Prefix))
      continue;
    // NPP's next letter says whether it is for images or for signals.
    if (Known.Key == "npp" && !Rest.consume_front("i"))
      Rest.consume_front("s");
    if (!Rest.empty() && llvm::isUpper(Rest.front()))
      return &Known;
  }
  return nullptr;
}

bool soundsLikeACheck(StringRef Name) {
  static constexpr llvm::StringLiteral Words[] = {
      "check", "chk", "assert", "verify", "safe", "throw", "fail", "Err"};
  if (Name.ends_with("LastError") && Name.starts_with("cuda"))
    return Name != "cudaGetLastError" && Name != "cudaPeekAtLastError";
  return Name.ends_with("Call") || Name.ends_with("Try") ||
         llvm::any_of(Words, [&](StringRef Word) {
           // "err" would be found in "Deferred".
           return llvm::isUpper(Word.front()) ? Name.contains(Word)
                                              : Name.contains_insensitive(Word);
         });
}

static DeclContext::lookup_result atFileScope(StringRef Name,
                                              const ASTContext &AST) {
  return AST.getTranslationUnitDecl()->lookup(&AST.Idents.get(Name));
}

QualType declaredStatusOf(const Library &Of, const ASTContext &AST) {
  for (const NamedDecl *Found : atFileScope(Of.Type, AST))
    if (const auto *Alias = dyn_cast<TypedefNameDecl>(Found))
      return Alias->getUnderlyingType();
  return {};
}

bool canFail(const FunctionDecl &Function, const StatusTypes &Statuses) {
  return Statuses.libraryOf(Function.getReturnType()) ||
         roleOf(&Function) == Role::LegacyCublas;
}

bool isDeclared(StringRef Name, const ASTContext &AST) {
  // C declares whatever is called.
  return llvm::any_of(atFileScope(Name, AST), [](const NamedDecl *Found) {
    return !Found->isImplicit();
  });
}

bool namesFallibleCall(StringRef Name, const ASTContext &AST,
                       const StatusTypes &Statuses) {
  if (!libraryByName(Name))
    return false;
  if (!isDeclared(Name, AST))
    return !soundsLikeACheck(Name) && !Name.ends_with("_t");
  return llvm::any_of(atFileScope(Name, AST), [&](const NamedDecl *Found) {
    return Found->getAsFunction() && canFail(*Found->getAsFunction(), Statuses);
  });
}

} // namespace cutidy
