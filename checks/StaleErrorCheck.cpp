// Reports a tolerated failure that stays the last error, for which a later
// launch would be blamed.

#include "checks/StaleErrorRule.h"
#include "checks/TidyCheck.h"
#include "checks/analysis/BrokenCode.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Effects.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/FailureBranches.h"
#include "checks/analysis/MacroSites.h"
#include "checks/analysis/Macros.h"
#include "checks/analysis/SwallowedFailures.h"
#include "checks/analysis/errorchecks/TokenSpellings.h"
#include "checks/analysis/flow/FactsBuilder.h"
#include "checks/fixes/FixBuilder.h"
#include "clang/Lex/MacroInfo.h"

using namespace clang;

namespace cutidy {

/// Whether \p S is a GPU call that may do what the failed one could not.
static bool isAnotherAttempt(const Stmt &S, const FunctionBody &Body) {
  const StatusCall *Call = Body.statusCallAt(&S);
  return Call && setsLastError(*Call, Body.Unit) &&
         Call->CalleeRole != Role::ResetsDevice &&
         !soundsLikeRelease(Call->Callee->getName());
}

/// Whether \p S gives the tested variable, or the function's result, success or
/// the status of another attempt.
static bool replacesStatus(const Stmt &S, const FailureBranch &Branch,
                           const FunctionBody &Body) {
  if (const auto *Return = dyn_cast<ReturnStmt>(&S))
    return Return->getRetValue() &&
           isAnotherAttempt(coreOf(*Return->getRetValue()), Body);
  const auto *Assignment = dyn_cast<BinaryOperator>(&S);
  return Assignment && Assignment->getOpcode() == BO_Assign &&
         Branch.Variable &&
         localNamedBy(*Assignment->getLHS()) == Branch.Variable &&
         (constantOf(*Assignment->getRHS(), Body.Unit.AST) == 0 ||
          isAnotherAttempt(coreOf(*Assignment->getRHS()), Body));
}

/// Whether \p S writes outside the function, where a caller may look.
static bool recordsFailure(const Stmt &S, const FunctionBody &Body) {
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&S);
  return isa<BinaryOperator>(S) ? mayTell(S, Body)
                                : Operator && Operator->isAssignmentOp();
}

/// Whether \p Call waits for a kernel that its function has launched, so that
/// it is where the kernel's fault shows.
static bool waitsForLaunch(const StatusCall &Call, const FunctionBody &Body) {
  return Call.CalleeRole == Role::Synchronizes && !Body.Launches.empty() &&
         Body.Unit.SM.isBeforeInTranslationUnit(
             Body.Launches.front()->getBeginLoc(), Call.Call->getBeginLoc());
}

/// Returns what is first done with the status, after it may have been stored.
static StatusUse firstUseOf(const StatusCall &Call, const FunctionBody &Body) {
  const DeclRefExpr *Name =
      Call.Use.Variable ? Body.mentionAfter(*Call.Use.Variable, *Call.Call)
                        : nullptr;
  return Name ? useOf(*Name, Body.parents()) : Call.Use;
}

namespace {
/// A function or macro that is all that deals with a call's failure.
struct SharedCheck {
  std::string Name;
  SourceLocation Definition;
};

std::optional<SharedCheck> sharedCheckOf(const StatusCall &Call,
                                         const FailureBranch *Branch,
                                         ArrayRef<const Stmt *> OnFailure,
                                         const FunctionBody &Body) {
  if (const FunctionDecl *Receiver = firstUseOf(Call, Body).Receiver;
      Receiver && !Branch) {
    Receiver->getBody(Receiver);
    return SharedCheck{Receiver->getNameAsString(), Receiver->getLocation()};
  }
  std::optional<MacroSite> Site =
      Branch ? macroSiteOf(Branch->If->getSourceRange(), Body.Unit)
             : std::nullopt;
  if (!Site || llvm::any_of(OnFailure, [&](const Stmt *S) {
        return isa<GotoStmt, BreakStmt, ContinueStmt>(S) ||
               isAnotherAttempt(*S, Body);
      }))
    return std::nullopt;
  return SharedCheck{Site->Name->getName().str(),
                     Site->Macro->getDefinitionLoc()};
}

class StaleErrorCheck : public TidyCheck {
  void inspect(const FunctionBody &Body, Reporter &Out) const override;
  static void report(const StatusCall &Call, const FailureBranch *Branch,
                     Claim Claimed, const FunctionBody &Body, Reporter &Out);
  const ClaimRule *rule() const override { return &Rule; }

  StaleErrorRule Rule;
};

void StaleErrorCheck::inspect(const FunctionBody &Body, Reporter &Out) const {
  if (Body.StatusCalls.empty() || Body.Function.isDependentContext())
    return;
  llvm::DenseMap<const StatusCall *, FailureBranch> Branches;
  for (const FailureBranch &Branch : failureBranchesOf(Body))
    Branches.try_emplace(Branch.Call, Branch);
  SwallowedFailures Swallowed(Body);
  for (const StatusCall &Call : Body.StatusCalls) {
    std::optional<Claim> Claimed =
        Out.Facts.claim(Step::Tolerate, *Call.Call, Body);
    // Without a device no launch can work, and a kernel's fault never goes.
    if (!Claimed || Call.CalleeRole == Role::CountsDevices || Call.IsRepeated ||
        failsForGood(Call.Callee->getName()) || waitsForLaunch(Call, Body))
      continue;
    // A check of the runtime header's leaves an error only on purpose.
    if (llvm::any_of(macrosReceiving(Call.Call->getEndLoc(), Body.Unit.AST),
                     [](const MacroArgument &Step) {
                       return isRuntimeMacro(Step.Macro);
                     }))
      continue;
    auto Branch = Branches.find(&Call);
    // To swallow a failure is one mistake, which has a check of its own.
    if (Branch != Branches.end() && Swallowed.placeOf(Branch->second))
      continue;
    report(Call, Branch == Branches.end() ? nullptr : &Branch->second, *Claimed,
           Body, Out);
  }
}

void StaleErrorCheck::report(const StatusCall &Call,
                             const FailureBranch *Branch, Claim Claimed,
                             const FunctionBody &Body, Reporter &Out) {
  using enum StaleErrorRule::Flag;
  std::string Name = calleeName(*Call.Call, Body.Unit.AST);
  std::vector<const Stmt *> OnFailure;
  if (Branch)
    OnFailure = evaluatedOnFailure(*Branch, Body);
  bool IsDeliberate = false;
  Claimed.Flags = GoesOn | LeavesProject | HandsOn;
  if (Body.StatusCalls.size() == 1 &&
      Body.Function.getReturnType()->isBooleanType())
    Claimed.Flags |= IsProbe;
  // A function that frees is a deleter, whatever it is called.
  if (soundsLikeRelease(Name))
    Claimed.Flags &= ~LeavesProject;
  for (const Stmt *S : OnFailure) {
    IsDeliberate |= isAnotherAttempt(*S, Body);
    if (replacesStatus(*S, *Branch, Body))
      Claimed.Flags |= ReplacesStatus;
    if (isa<GotoStmt>(S))
      Claimed.Flags |= Jumps;
    if (recordsFailure(*S, Body))
      Claimed.Flags &= ~LeavesProject;
  }
  // Unresolved code, such as `LOG(FATAL) << text`, may stop the program.
  if (IsDeliberate)
    Claimed.Flags |= TriesAgain;
  else if (Branch && hasUnresolvedCode(*Branch->If, Body))
    return;
  StatusUse Use = firstUseOf(Call, Body);
  bool IsReturned = isa_and_nonnull<ReturnStmt>(
      Use.Receiver ? Body.parents().getParentIgnoreParenCasts(
                         const_cast<Stmt *>(Use.User))
                   : nullptr);

  if (std::optional<SharedCheck> Check =
          IsReturned ? std::nullopt
                     : sharedCheckOf(Call, Branch, OnFailure, Body)) {
    Claimed.Flags = GoesOn;
    if (Finding *Found =
            Out.report(Check->Definition,
                       "'" + Check->Name +
                           "' goes on after a failure without clearing it")) {
      Found->Callee = Check->Name;
      Found->Claimed = Claimed;
      Found->Fixes.WhyNone = "only you know whether it should stop, or call " +
                             Body.Unit.Gpu.GetLastError.str() + "()";
      Out.note(*Found, Call.Call->getBeginLoc(),
               "for example if '" + Name + "' fails here");
    }
    Claimed.Flags = HandsOn;
  }

  std::optional<FailureBranch> Deliberate;
  // With further conditions, the tolerated failures may take the other side.
  if (Branch && Branch->IsAlone &&
      (IsDeliberate || failsRoutinely(Call) ||
       namesParticularStatus(*Branch->If->getCond(), Body.Unit))) {
    Deliberate = *Branch;
    Claimed.Flags |= IsExpected;
  }
  if (Finding *Found = Out.report(
          *Call.Call, Body,
          Call.CalleeRole == Role::PeeksLastError
              ? "the error that '" + Name + "' finds is not cleared"
              : "a failure of '" + Name + "' is tolerated but not cleared",
          Claimed, [Deliberate, &Body](FixBuilder &Fixes) {
            return Fixes.clearToleratedError(Deliberate, Body);
          }))
    Found->Cause.reset();
}
} // namespace

const TidyCheck &staleErrorCheck() {
  static const StaleErrorCheck Check;
  return Check;
}

} // namespace cutidy
