#include "checks/analysis/Discards.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Effects.h"
#include "checks/analysis/Macros.h"
#include "checks/analysis/NextStatement.h"

using namespace clang;

namespace cutidy {

/// Whether \p Call has an input of the same status type as its result.
static bool takesSameStatusType(const StatusCall &Call,
                                const UnitContext &Unit) {
  const auto *Resolved = dyn_cast<CallExpr>(Call.Call);
  auto IsStatusInput = [&](QualType Type) {
    // A status that is taken by reference may be an output.
    return Unit.Statuses.libraryOf(Type) == Call.Lib &&
           (!Type->isLValueReferenceType() ||
            Type.getNonReferenceType().isConstQualified());
  };
  if (Call.Callee)
    return llvm::any_of(Call.Callee->parameters(),
                        [&](const ParmVarDecl *Param) {
                          return IsStatusInput(Param->getType());
                        });
  return Resolved &&
         llvm::any_of(Resolved->arguments(), [&](const Expr *Argument) {
           return IsStatusInput(Argument->getType());
         });
}

/// Whether \p Body may return the result of \p Call.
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

bool passesStatusThrough(const StatusCall &Call, const UnitContext &Unit) {
  if (!takesSameStatusType(Call, Unit))
    return false;
  const FunctionDecl *Definition = nullptr;
  if (!Call.Callee || Unit.isLibraryFunction(*Call.Callee) ||
      !Call.Callee->getBody(Definition))
    return true;
  FunctionBody Callee(Unit, *Definition);
  return llvm::none_of(Callee.StatusCalls, [&](const StatusCall &Inner) {
    return !takesSameStatusType(Inner, Unit) && mayBeReturned(Inner, Callee);
  });
}

/// Whether the statement after \p Call always reads the last error. Where that
/// depends on other functions, they are added to \p FindingClaim for the
/// solver.
static bool isFollowedByRead(const StatusCall &Call, const FunctionBody &Body,
                             FactsBuilder &Facts, Claim &FindingClaim) {
  const Stmt *Statement = Call.Use.User;
  while (
      isa_and_nonnull<FullExpr, ParenExpr>(Body.parents().getParent(Statement)))
    Statement = Body.parents().getParent(Statement);
  for (const Expr *Next : callsOfNextStatement(*Statement, Body)) {
    if (std::optional<Effect> CallEffect = effectOf(*Next, Body)) {
      if (CallEffect->Channel != ErrorChannel::Runtime ||
          (CallEffect->Kind != Step::Read && CallEffect->Kind != Step::Peek))
        continue;
      const StatusCall *Read = Body.statusCallAt(Next);
      std::optional<PassedArgument> Passed =
          Read ? Facts.passedArgumentOf(Read->Use) : std::nullopt;
      if (!Passed || FindingClaim.Node || FindingClaim.IgnoredArgument)
        return true;
      FindingClaim.IgnoredArgument = Passed;
    } else if (CallTargets Targets = targetsOf(*Next, Body.Unit);
               !Targets.MayBeSkipped) {
      for (const CallTarget &Target : Targets.Candidates)
        if (!Facts.isInert(Target))
          FindingClaim.UnlessReadBy.push_back(Facts.calleeFor(Target));
    }
  }
  return false;
}

bool isLostWhenDropped(const StatusCall &Call, const FunctionBody &Body,
                       FactsBuilder &Facts, Claim &FindingClaim) {
  const UnitContext &Unit = Body.Unit;
  if (Call.CalleeRole == Role::Describes || Call.IsRepeated ||
      isInAssert(Call.Call->getEndLoc(), Unit.AST) ||
      passesStatusThrough(Call, Unit))
    return false;
  return !setsLastError(Call, Unit) ||
         !isFollowedByRead(Call, Body, Facts, FindingClaim);
}

} // namespace cutidy
