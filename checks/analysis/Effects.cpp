#include "checks/analysis/Effects.h"
#include "checks/analysis/BrokenCode.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Expressions.h"

using namespace clang;

namespace cutidy {

static std::optional<Effect> effectOfStatusCall(const StatusCall &Call,
                                                const UnitContext &Unit) {
  bool IsUsed = Call.Use.Kind != UseKind::Discarded &&
                Call.Use.Kind != UseKind::Dismissed;
  switch (Call.CalleeRole) {
  case Role::TakesLastError:
  case Role::DeviceAlgorithm:
    return Effect{IsUsed ? Step::Read : Step::Clear};
  case Role::TakesLegacyError:
    return Effect{IsUsed ? Step::Read : Step::Clear, ErrorChannel::Legacy};
  case Role::PeeksLastError:
    return Effect{IsUsed ? Step::Peek : Step::Pass};
  case Role::Synchronizes:
    return Effect{IsUsed ? Step::Synchronize : Step::GpuCall};
  case Role::Describes:
    return std::nullopt;
  default:
    if (Call.Callee && Unit.isLibraryFunction(*Call.Callee))
      return Effect{Step::GpuCall};
    return std::nullopt;
  }
}

std::optional<Effect> effectOf(const Stmt &S, const FunctionBody &Body) {
  const UnitContext &Unit = Body.Unit;
  if (isa<CXXThrowExpr>(S))
    return Effect{Step::Stop};
  if (isLaunch(S, Unit.AST))
    return Effect{Step::Raise};
  if (isUnresolved(S, Unit.AST))
    return Effect{Step::Unknown};
  if (!isCall(S, Unit.AST))
    return std::nullopt;

  SmallVector<const FunctionDecl *, 1> Candidates = candidatesOf(cast<Expr>(S));
  if (Candidates.empty())
    return std::nullopt;
  if (llvm::any_of(Unit.Options.LaunchChecks, [&](StringRef Name) {
        return hasName(*Candidates.front(), Name);
      }))
    return Effect{Step::Read};
  if (const StatusCall *Call = Body.statusCallAt(&S))
    return effectOfStatusCall(*Call, Unit);
  if (isCallThatNeverReturns(S, Unit.AST))
    return Effect{Step::Stop};
  if (roleOf(Candidates.front()) == Role::SetsLegacyError)
    return Effect{Step::Raise, ErrorChannel::Legacy};
  return std::nullopt;
}

bool setsLastError(const StatusCall &Call, const UnitContext &Unit) {
  return Call.Lib->isRuntime() && Call.Callee && Call.Callee->getIdentifier() &&
         Call.Callee->getName().starts_with(Call.Lib->Prefix) &&
         Unit.isLibraryFunction(*Call.Callee) &&
         Call.CalleeRole != Role::TakesLastError &&
         Call.CalleeRole != Role::PeeksLastError;
}

bool ignoresFailureOf(const StatusCall &Call, const UnitContext &Unit) {
  // "Not ready" does not become the last error, and where counting the devices
  // fails, no later launch can work either.
  if (!setsLastError(Call, Unit) || Call.CalleeRole == Role::Polls ||
      Call.CalleeRole == Role::CountsDevices)
    return false;
  return Call.Use.Kind == UseKind::Dismissed ||
         (Call.Use.Kind == UseKind::Discarded &&
          Call.CalleeRole == Role::FailsRoutinely);
}

bool mayReportFailure(const ReturnStmt &Return, const UnitContext &Unit) {
  const Expr *Value = Return.getRetValue();
  if (!Value || Value->getType().isNull())
    return false;
  if (Value->getType()->isPointerType())
    return Value->isNullPointerConstant(Unit.AST,
                                        Expr::NPC_ValueDependentIsNotNull) ||
           isa<CXXNullPtrLiteralExpr, GNUNullExpr>(coreOf(*Value));
  if (std::optional<int64_t> Constant = constantOf(*Value, Unit.AST))
    return Value->getType()->isBooleanType() == (*Constant == 0);
  return !Value->getType()->isVoidType();
}

} // namespace cutidy
