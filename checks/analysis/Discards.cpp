#include "checks/analysis/Discards.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Effects.h"
#include "checks/analysis/Macros.h"
#include "checks/analysis/NextStatement.h"

using namespace clang;

namespace cutidy {

static bool takesOwnStatus(const StatusCall &Call, const UnitContext &Unit) {
  const auto *Resolved = dyn_cast<CallExpr>(Call.Call);
  auto IsOwn = [&](QualType Type) {
    // A status that is taken by reference may be an output.
    return Unit.Statuses.libraryOf(Type) == Call.From &&
           (!Type->isLValueReferenceType() ||
            Type.getNonReferenceType().isConstQualified());
  };
  if (Call.Callee)
    return llvm::any_of(Call.Callee->parameters(), [&](const ParmVarDecl *One) {
      return IsOwn(One->getType());
    });
  return Resolved && llvm::any_of(Resolved->arguments(), [&](const Expr *One) {
           return IsOwn(One->getType());
         });
}

/// Whether the result of \p Call can become that of its function.
static bool mayBeReturned(const StatusCall &Call, const FunctionBody &Body) {
  auto IsReturned = [&](const StatusUse &Use) {
    return isa_and_nonnull<ReturnStmt>(Body.parents().getParent(Use.User));
  };
  if (!Call.Use.Variable)
    return IsReturned(Call.Use);
  return llvm::any_of(Body.Statements, [&](const Stmt *S) {
    const auto *Name = dyn_cast<DeclRefExpr>(S);
    return Name && Name->getDecl() == Call.Use.Variable &&
           IsReturned(useOf(*Name, Body.parents()));
  });
}

bool handsStatusBack(const StatusCall &Call, const UnitContext &Unit) {
  if (!takesOwnStatus(Call, Unit))
    return false;
  const FunctionDecl *Definition = nullptr;
  if (!Call.Callee || Unit.isLibraryFunction(*Call.Callee) ||
      !Call.Callee->getBody(Definition))
    return true;
  FunctionBody Callee(Unit, *Definition);
  return llvm::none_of(Callee.StatusCalls, [&](const StatusCall &Inner) {
    return !takesOwnStatus(Inner, Unit) && mayBeReturned(Inner, Callee);
  });
}

/// Whether the statement after \p Call is sure to use the last error. Callees
/// that may do so are added to \p Claimed.
static bool isFollowedByRead(const StatusCall &Call, const FunctionBody &Body,
                             FactsBuilder &Facts, Claim &Claimed) {
  const Stmt *Statement = Call.Use.User;
  while (
      isa_and_nonnull<FullExpr, ParenExpr>(Body.parents().getParent(Statement)))
    Statement = Body.parents().getParent(Statement);
  for (const Expr *Next : callsOfNextStatement(*Statement, Body)) {
    if (std::optional<Effect> Does = effectOf(*Next, Body)) {
      if (Does->On != ErrorChannel::Runtime ||
          (Does->Kind != Step::Read && Does->Kind != Step::Peek))
        continue;
      const StatusCall *Read = Body.statusCallAt(Next);
      std::optional<PassedArgument> Given =
          Read ? Facts.passedArgumentOf(Read->Use) : std::nullopt;
      if (!Given || Claimed.Node || Claimed.IgnoredArgument)
        return true;
      Claimed.IgnoredArgument = Given;
    } else if (CallTargets Targets = targetsOf(*Next, Body.Unit);
               !Targets.MayBeSkipped) {
      for (const CallTarget &Target : Targets.Any)
        if (!Facts.isInert(Target))
          Claimed.UnlessReadBy.push_back(Facts.calleeFor(Target));
    }
  }
  return false;
}

bool isLostWhenDropped(const StatusCall &Call, const FunctionBody &Body,
                       FactsBuilder &Facts, Claim &Claimed) {
  const UnitContext &Unit = Body.Unit;
  if (Call.Does == Role::Describes || Call.IsRepeated ||
      isInAssert(Call.Call->getEndLoc(), Unit.AST) ||
      handsStatusBack(Call, Unit))
    return false;
  return !setsLastError(Call, Unit) ||
         !isFollowedByRead(Call, Body, Facts, Claimed);
}

} // namespace cutidy
