#include "checks/analysis/Waits.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/FunctionRoles.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace cutidy {

static StringRef nameOfCallee(const Stmt &S) {
  if (const auto *Call = dyn_cast<CallExpr>(&S))
    for (const FunctionDecl *Callee : candidatesOf(*Call))
      if (Callee->getIdentifier())
        return Callee->getName();
  return "";
}

bool mayWaitAt(const Stmt &S, Effect Does, const FunctionBody &Body) {
  if (Does.Kind == Step::Clear && Does.IsInLibrary)
    return true;
  // A launch check that is known only by its name may synchronize too.
  if (Does.Kind == Step::Read && !Body.statusCallAt(&S))
    return !isa<CXXDefaultArgExpr, CXXDefaultInitExpr>(S);
  return !isLaunch(S, Body.Unit.AST) && waitsForDevice(nameOfCallee(S));
}

bool guardsWait(const Stmt &Branch, const FunctionBody &Body) {
  const auto *If = dyn_cast<IfStmt>(&Branch);
  if (Body.StatusCalls.empty() ||
      (!If && !isa<ForStmt, CXXForRangeStmt, WhileStmt>(Branch)))
    return false;
  bool Waits = false;
  for (const Stmt *S :
       evaluatedStatements(If ? *If->getThen() : Branch, Body.Unit.AST)) {
    if (isLaunch(*S, Body.Unit.AST) || (If && isa<ReturnStmt>(S)))
      return false;
    if (Body.statusCallAt(S))
      Waits |= waitsForDevice(nameOfCallee(*S)) &&
               (!If || soundsLikeRelease(nameOfCallee(*S)));
  }
  return Waits;
}

/// \p IsHeld says that a library's class holds the object, so that not even its
/// own destructor shows in the graph.
static bool mayWaitWhenDestroyed(QualType Type, const UnitContext &Unit,
                                 bool IsHeld, unsigned Depth) {
  constexpr unsigned MaxDepth = 4;
  if (Type.isNull() || Type->isDependentType())
    return false;
  const CXXRecordDecl *Class =
      Unit.AST.getBaseElementType(Type)->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return IsHeld && (Class || Type->isFunctionPointerType());
  StringRef Namespace = outermostNamespaceOf(*Class);
  // Even an empty class can be a deleter or an allocator.
  if (Namespace != "std" && !Namespace.starts_with("__") && IsHeld &&
      (Class->isEmpty() || Class->isLambda() || !Class->hasTrivialDestructor()))
    return true;
  if (Class->hasTrivialDestructor())
    return false;
  if (findTemplateLibrary(Namespace) || Depth == MaxDepth ||
      plainNameOf(Class) == "shared_ptr")
    return true;
  if (Namespace == "std") {
    const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Class);
    return Instance &&
           llvm::any_of(Instance->getTemplateArgs().asArray(),
                        [&](const TemplateArgument &Argument) {
                          return Argument.getKind() == TemplateArgument::Type &&
                                 mayWaitWhenDestroyed(Argument.getAsType(),
                                                      Unit, true, Depth + 1);
                        });
  }
  auto MayWait = [&](QualType Part) {
    return mayWaitWhenDestroyed(Part, Unit, false, Depth + 1);
  };
  return llvm::any_of(Class->fields(),
                      [&](const FieldDecl *Field) {
                        return MayWait(Field->getType());
                      }) ||
         llvm::any_of(Class->bases(), [&](const CXXBaseSpecifier &Base) {
           return MayWait(Base.getType());
         });
}

bool mayWaitWhenDestroyed(QualType Type, const UnitContext &Unit) {
  return mayWaitWhenDestroyed(Type, Unit, /*IsHeld=*/false, /*Depth=*/0);
}

} // namespace cutidy
