#include "checks/analysis/flow/Locals.h"
#include "checks/analysis/flow/Access.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace cutidy {

Locals::Locals(const FunctionBody &Body) {
  for (const Stmt *S : Body.Statements) {
    if (const auto *Name = dyn_cast<DeclRefExpr>(S)) {
      const VarDecl *Local = localNamedBy(*Name);
      if (Local && accessBy(*Name, Body.parents()) == Access::Aliases)
        Aliased.insert(Local);
    } else if (const auto *Lambda = dyn_cast<LambdaExpr>(S)) {
      // In a template pattern the implicit captures are not known yet, so any
      // variable that the lambda names counts as captured.
      const FunctionDecl *Operator = Lambda->getCallOperator();
      if (!Body.Function.isDependentContext() || !Operator->getBody())
        continue;
      for (const Stmt *Inner : FunctionBody(Body.Unit, *Operator).Statements)
        if (const auto *Use = dyn_cast<DeclRefExpr>(Inner))
          Aliased.insert(dyn_cast<VarDecl>(Use->getDecl()));
    }
  }

  for (const StatusCall &Call : Body.StatusCalls) {
    const VarDecl *Local = Call.Use.Variable;
    if (!Local || !isUnaliased(*Local) || Local->hasAttr<CleanupAttr>())
      continue;
    Numbers.try_emplace(Local, Numbers.size());
    Stores[keyOf(*Call.Use.User, *Local)].push_back(&Call);
  }
}

Locals::StoreKey Locals::keyOf(const Stmt &Store, const VarDecl &Local) {
  return {isa<DeclStmt>(Store) ? nullptr : &Store, &Local};
}

std::optional<unsigned> Locals::statusNumberOf(const VarDecl *Local) const {
  auto Found = Numbers.find(Local);
  return Found == Numbers.end() ? std::nullopt : std::optional(Found->second);
}

ArrayRef<const StatusCall *> Locals::storedBy(const Stmt &Store,
                                              const VarDecl &Local) const {
  auto Found = Stores.find(keyOf(Store, Local));
  return Found == Stores.end() ? ArrayRef<const StatusCall *>() : Found->second;
}

} // namespace cutidy
