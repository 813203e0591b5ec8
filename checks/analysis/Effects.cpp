#include "checks/analysis/Effects.h"
#include "checks/analysis/BrokenCode.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Expressions.h"
#include "checks/platform/RoutineFailures.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cutidy {

static std::optional<Effect> effectOfStatusCall(const StatusCall &Call,
                                                const UnitContext &Unit) {
  bool IsUsed = !Call.Use.isUnused();
  switch (Call.CalleeRole) {
  case Role::TakesLastError:
    return Effect{IsUsed ? Step::Read : Step::Clear};
  case Role::DeviceAlgorithm:
    return Effect{.Kind = IsUsed ? Step::Read : Step::Clear,
                  .IsInLibrary = IsUsed};
  case Role::TakesLegacyError:
    return Effect{IsUsed ? Step::Read : Step::Clear, ErrorChannel::Legacy};
  case Role::PeeksLastError:
    return Effect{IsUsed ? Step::Peek : Step::Pass};
  case Role::Synchronizes:
    return Effect{IsUsed ? Step::Synchronize : Step::GpuCall};
  case Role::Describes:
    return std::nullopt;
  default:
    // std::invoke and its like only hand on the status of what they call.
    if (Call.Callee && Unit.isLibraryFunction(*Call.Callee) &&
        outermostNamespaceOf(*Call.Callee) != "std")
      return Effect{Step::GpuCall};
    return std::nullopt;
  }
}

/// Handles a default argument or a member's default initializer. \p Value is
/// written elsewhere, so it is not among the statements of the function.
static std::optional<Effect> effectOfDefault(const Expr &Value) {
  const auto *Call =
      dyn_cast<CallExpr>(&coreOf(*Value.IgnoreUnlessSpelledInSource()));
  if (const auto *List = dyn_cast<InitListExpr>(&Value);
      List && List->getNumInits() == 1)
    return effectOfDefault(*List->getInit(0));
  Role CalleeRole = roleOf(Call ? Call->getDirectCallee() : nullptr);
  if (!readsLastError(CalleeRole))
    return std::nullopt;
  return Effect{CalleeRole == Role::TakesLastError ? Step::Read : Step::Peek};
}

/// Whether \p S is a call or a construction in which a template library erases
/// the last error.
static bool erasesLastError(const Stmt &S, const ASTContext &AST) {
  const FunctionDecl *Callee = nullptr;
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(&S)) {
    if (!Construction->getNumArgs() ||
        Construction->getConstructor()->isMoveConstructor())
      return false;
    Callee = Construction->getConstructor();
  } else if (const auto *Call = dyn_cast<CallExpr>(&S)) {
    if (auto Candidates = candidatesOf(*Call); !Candidates.empty())
      Callee = Candidates.front();
  }
  const TemplateLibrary *Owner =
      Callee ? findTemplateLibrary(outermostNamespaceOf(*Callee)) : nullptr;
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  if (!Owner || !Owner->ErasesLastError ||
      (Method && Method->isMoveAssignmentOperator() &&
       Method->getParent()->getName().contains("vector")))
    return false;
  return Owner->ErasesLastError(
      Method ? Method->getParent()->getName() : "", Callee->getNameAsString(),
      [&] {
        std::string Types =
            Method ? QualType(AST.getCanonicalTagType(Method->getParent()))
                         .getAsString()
                   : "";
        for (const Stmt *Operand :
             llvm::drop_begin(S.children(), isa<CallExpr>(S) ? 1 : 0))
          Types +=
              " " +
              cast<Expr>(Operand)->getType().getCanonicalType().getAsString();
        return Types;
      });
}

std::optional<Effect> effectOf(const Stmt &S, const FunctionBody &Body) {
  const UnitContext &Unit = Body.Unit;
  if (isa<CXXThrowExpr>(S))
    return Effect{Step::Stop};
  if (isLaunch(S, Unit.AST))
    return Effect{Step::Raise};
  if (const auto *Argument = dyn_cast<CXXDefaultArgExpr>(&S))
    return effectOfDefault(*Argument->getExpr());
  if (const auto *Initializer = dyn_cast<CXXDefaultInitExpr>(&S))
    return effectOfDefault(*Initializer->getExpr());
  if (std::optional<UnresolvedCheck> Check = unresolvedCheckAt(S, Body))
    return Effect{Check->IsKnown ? Step::Read : Step::Undecided};
  if (erasesLastError(S, Unit.AST))
    return Effect{.Kind = Step::Clear, .IsInLibrary = true};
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
         Unit.isLibraryFunction(*Call.Callee) && !Call.readsLastError();
}

bool keepsLastError(const UnitContext &Unit) {
  if (!Unit.Gpu.FirstToKeepLastError)
    return true;
  const MacroInfo *Version = Unit.PP.getMacroInfo(
      Unit.PP.getIdentifierInfo(Unit.Gpu.MajorVersionMacro));
  unsigned Major = 0;
  return !Version || Version->tokens_empty() ||
         !llvm::to_integer(Unit.PP.getSpelling(Version->tokens().front()),
                           Major) ||
         Major >= Unit.Gpu.FirstToKeepLastError;
}

bool overwritesLastError(const Stmt &S, const FunctionBody &Body) {
  const UnitContext &Unit = Body.Unit;
  if (keepsLastError(Unit))
    return false;
  const StatusCall *Call = Body.statusCallAt(&S);
  return Call ? setsLastError(*Call, Unit) : isLaunch(S, Unit.AST);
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

bool failsRoutinely(const StatusCall &Call) {
  return routineFailureOf(plainNameOf(Call.Callee)) != RoutineFailure::None;
}

/// Whether \p Return gives a string that is made on the spot and is not empty.
/// A function that tells of a failure in a string has an empty one for the
/// other outcome, or a variable that may be.
static bool returnsText(const ReturnStmt *Return) {
  const Expr *Value = Return ? Return->getRetValue() : nullptr;
  const CXXRecordDecl *Class = Value && !Value->getType().isNull()
                                   ? Value->getType()->getAsCXXRecordDecl()
                                   : nullptr;
  if (!Class || !Class->isInStdNamespace() ||
      Class->getName() != "basic_string")
    return false;
  const Expr *Source = Value->IgnoreUnlessSpelledInSource();
  if (const auto *Cast = dyn_cast<CXXFunctionalCastExpr>(Source))
    Source = Cast->getSubExpr()->IgnoreUnlessSpelledInSource();
  if (const auto *Literal = dyn_cast<StringLiteral>(Source))
    return Literal->getLength() > 0;
  return Source->getType()->isArrayType() || isa<CallExpr>(Source);
}

ReturnKind returnKindOf(const ReturnStmt &Return, const FunctionBody &Body) {
  const UnitContext &Unit = Body.Unit;
  const Expr *Value = Return.getRetValue();
  if (!Value)
    return ReturnKind::Early;
  if (Value->getType().isNull() || Value->getType()->isVoidType())
    return ReturnKind::Plain;
  if (Value->getType()->isPointerType())
    return Value->isNullPointerConstant(Unit.AST,
                                        Expr::NPC_ValueDependentIsNotNull) ||
                   isa<CXXNullPtrLiteralExpr, GNUNullExpr>(coreOf(*Value))
               ? ReturnKind::Fails
               : ReturnKind::Plain;
  const auto *Last =
      dyn_cast_or_null<ReturnStmt>(lastStatementOf(Body.Function.getBody()));
  if (returnsText(&Return) && returnsText(Last))
    return ReturnKind::Plain;
  if (&Return == Last && !Unit.Statuses.libraryOf(Value->getType()) &&
      (Value->getType()->isRecordType() || Value->getType()->isFloatingType()))
    return ReturnKind::Result;
  std::optional<int64_t> Constant = constantOf(*Value, Unit.AST);
  if (!Constant)
    return ReturnKind::MayFail;
  if (Value->getType()->isBooleanType() == (*Constant == 0))
    return ReturnKind::Fails;
  return Unit.Statuses.libraryOf(Value->getType()) ||
                 (Last && Last->getRetValue() &&
                  constantOf(*Last->getRetValue(), Unit.AST) == Constant)
             ? ReturnKind::Plain
             : ReturnKind::Unusual;
}

} // namespace cutidy
