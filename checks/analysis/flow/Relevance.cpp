#include "checks/analysis/flow/Relevance.h"
#include "checks/analysis/BrokenCode.h"
#include "checks/analysis/Effects.h"
#include "checks/analysis/Macros.h"

using namespace clang;

namespace cutidy {

/// Returns the types of the temporaries and locals that \p S creates, whose
/// destructors will run later.
static SmallVector<QualType, 1> typesDestroyedAfter(const Stmt &S) {
  SmallVector<QualType, 1> Types;
  if (const auto *Temporary = dyn_cast<CXXBindTemporaryExpr>(&S))
    Types.push_back(Temporary->getType());
  if (const auto *Declaration = dyn_cast<DeclStmt>(&S))
    for (const Decl *Declared : Declaration->decls())
      if (const auto *Local = dyn_cast<VarDecl>(Declared);
          Local && !Local->getType()->isReferenceType())
        Types.push_back(Local->getType());
  return Types;
}

/// Returns true if \p Body matters regardless of its callees. Otherwise it
/// matters only if one of the functions appended to \p Callees does.
bool Relevance::scan(const FunctionBody &Body,
                     std::vector<const FunctionBody *> &Callees) const {
  const UnitContext &Unit = Analysis.Unit;
  bool Matters = !Body.StatusCalls.empty() || lastDroppedCheck(Body);
  auto Add = [&](const CallTargets &Targets) {
    for (const CallTarget &Target : Targets.Candidates) {
      const FunctionBody *Callee = Target.Function && !Target.IsVirtual
                                       ? Analysis.bodyOf(*Target.Function)
                                       : nullptr;
      if (Callee)
        Callees.push_back(Callee);
      Matters |= !Callee;
    }
  };

  for (const UnitAnalysis::DroppedCall &Call : Analysis.droppedCallsIn(Body))
    Add(Call.Targets);
  for (const Stmt *S : Body.Statements) {
    if (Matters)
      return true;
    Matters = effectOf(*S, Body) && !isAssertItself(S->getBeginLoc(), Unit.AST);
    Add(targetsOf(*S, Unit));
    Add(lambdasOfUnresolvedCall(*S, Unit));
    for (QualType Type : typesDestroyedAfter(*S))
      Add(destructorOf(Type, Unit));
  }
  if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(&Body.Function)) {
    for (const FieldDecl *Field : Destructor->getParent()->fields())
      Add(destructorOf(Field->getType(), Unit));
    for (const CXXBaseSpecifier &Base : Destructor->getParent()->bases())
      Add(destructorOf(Base.getType(), Unit));
  }
  return Matters;
}

void Relevance::markWithCallers(const FunctionBody &Body) {
  SmallVector<const FunctionBody *> Pending = {&Body};
  while (!Pending.empty()) {
    Entry &Current = Entries[Pending.pop_back_val()];
    if (!std::exchange(Current.Matters, true))
      llvm::append_range(Pending, Current.Callers);
  }
}

bool Relevance::matters(const FunctionBody &Body) {
  SmallVector<const FunctionBody *> Unscanned;
  if (Entries.try_emplace(&Body).second)
    Unscanned.push_back(&Body);
  while (!Unscanned.empty()) {
    const FunctionBody *Caller = Unscanned.pop_back_val();
    std::vector<const FunctionBody *> Callees;
    bool Matters = scan(*Caller, Callees);
    for (const FunctionBody *Callee : Callees) {
      auto [Found, IsNew] = Entries.try_emplace(Callee);
      Found->second.Callers.push_back(Caller);
      Matters |= Found->second.Matters;
      if (IsNew)
        Unscanned.push_back(Callee);
    }
    if (Matters)
      markWithCallers(*Caller);
  }
  return Entries[&Body].Matters;
}

} // namespace cutidy
