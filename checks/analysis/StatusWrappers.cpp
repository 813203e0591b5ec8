#include "checks/analysis/StatusWrappers.h"
#include "checks/analysis/BrokenCode.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Effects.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/FailureBranches.h"
#include "checks/analysis/FailureTests.h"

using namespace clang;

namespace cutidy {

/// Whether a failure of \p Call is news. Taking the last error is also the way
/// to clear it, and some functions fail to give an answer.
static bool isFallibleWork(const StatusCall &Call) {
  return Call.CalleeRole != Role::TakesLastError && !failsRoutinely(Call) &&
         !Call.Use.isUnused();
}

/// Returns the first launch or bare call of \p Body, whose failure only the
/// last error has.
static const Expr *firstToSetLastError(const FunctionBody &Body) {
  if (!Body.Launches.empty())
    return Body.Launches.front();
  for (const StatusCall &Call : Body.StatusCalls)
    if (Call.Use.Kind == UseKind::Discarded && setsLastError(Call, Body.Unit) &&
        !failsRoutinely(Call))
      return Call.Call;
  return nullptr;
}

StatusWrappers::Verdict StatusWrappers::examine(const FunctionBody &Callee) {
  if (Callee.asserts() || hasUnresolvedCode(*Callee.Function.getBody(), Callee))
    return {};
  for (const FailureBranch &Branch : failureBranchesOf(Callee))
    if (llvm::any_of(evaluatedOnFailure(Branch, Callee),
                     [&](const Stmt *S) { return mayTell(*S, Callee); }))
      return {};
  const Expr *Source = nullptr;
  for (const Stmt *S : Callee.Statements) {
    const auto *Value = dyn_cast<Expr>(S);
    if (!isa<CallExpr, DeclRefExpr>(S) || constantOf(*Value, Callee.Unit.AST) ||
        !failureTestOf(*Value, Callee))
      continue;
    // Whatever gets the status, or a test of it, may store or show it.
    for (const Stmt *Outer = Callee.parents().getParent(S);
         isa_and_nonnull<Expr>(Outer);
         Outer = Callee.parents().getParent(Outer))
      if (mayTell(*Outer, Callee) &&
          !(isa<CallExpr>(Outer) &&
            verdictOf(*cast<CallExpr>(Outer), Callee).IsQuiet))
        return {};
    if (const StatusCall *Call = Callee.statusCallAt(S)) {
      if (!Source && isFallibleWork(*Call))
        Source = Call->Call;
      else if (!Source && Call->readsLastError())
        Source = firstToSetLastError(Callee);
    } else if (const auto *Wrapper = dyn_cast<CallExpr>(S);
               Wrapper && !Source &&
               useOf(*Wrapper, Callee.parents()).Kind == UseKind::Read) {
      Source = verdictOf(*Wrapper, Callee).Source;
    }
  }
  return {true, Source};
}

StatusWrappers::Verdict StatusWrappers::verdictOf(const CallExpr &Call,
                                                  const FunctionBody &Body) {
  const FunctionDecl *Function = Call.getDirectCallee();
  if (!Function || Call.isTypeDependent() || isVirtualCall(Call) ||
      !Call.getType()->isIntegerType() || Body.statusCallAt(&Call) ||
      !failureTestOf(Call, Body))
    return {};
  const FunctionBody *Callee = Analysis.bodyOf(*Function);
  // The empty entry ends the recursion if the function calls itself.
  if (Callee && Verdicts.try_emplace(Callee).second) {
    Verdict Found = examine(*Callee);
    Verdicts[Callee] = Found;
  }
  return Verdicts.lookup(Callee);
}

const Expr *StatusWrappers::sourceOf(const FunctionBody &Wrapper) {
  QualType Result = Wrapper.Function.getReturnType();
  return Result->isIntegerType() && !Wrapper.Unit.Statuses.libraryOf(Result) &&
                 returnsFailureTest(Wrapper)
             ? examine(Wrapper).Source
             : nullptr;
}

const Expr *StatusWrappers::sourceOf(const CallExpr &Call,
                                     const FunctionBody &Body) {
  auto [IsQuiet, Source] = verdictOf(Call, Body);
  if (IsQuiet && !Source)
    for (const Expr *Argument : argumentsOf(Call))
      if (const StatusCall *Given = Body.statusCallAt(&coreOf(*Argument));
          Given && isFallibleWork(*Given))
        return Given->Call;
  return Source;
}

} // namespace cutidy
