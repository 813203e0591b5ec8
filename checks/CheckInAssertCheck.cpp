// Reports a call or a check that only a debug build has.

#include "checks/StoredStatusRule.h"
#include "checks/TidyCheck.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/DebugChecks.h"
#include "checks/analysis/Discards.h"
#include "checks/analysis/Macros.h"
#include "checks/analysis/flow/FactsBuilder.h"
#include "checks/fixes/FixBuilder.h"
#include "checks/solver/Automata.h"
#include "checks/solver/PathRule.h"
#include "clang/AST/DeclCXX.h"

using namespace clang;

namespace cutidy {

/// Whether \p Call only returns a status that is kept elsewhere, as
/// `stream.status()` does.
static bool isGetter(const StatusCall &Call, Reporter &Out) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.Callee);
  if (!Method || !Method->isConst() || Method->isOverloadedOperator())
    return false;
  return outermostNamespaceOf(*Method) == "std" ||
         (Method->param_empty() && Out.Facts.isInert({Method}));
}

/// Whether \p Call reads the error of a launch of its own function.
static bool followsLaunch(const StatusCall &Call, const FunctionBody &Body) {
  auto Before = llvm::reverse(llvm::make_range(
      Body.Statements.begin(), llvm::find(Body.Statements, Call.Call)));
  auto Latest = llvm::find_if(Before, [&](const Stmt *S) {
    const StatusCall *Other = Body.statusCallAt(S);
    return Other ? Other->readsLastError() : isLaunch(*S, Body.Unit.AST);
  });
  return Latest != Before.end() && !Body.statusCallAt(*Latest);
}

static void reportDebugCheck(const StatusCall &Call, const SwitchedCheck &Check,
                             const FunctionBody &Body, Reporter &Out) {
  Claim Claimed;
  if (Call.readsLastError()) {
    // It matters only if no later check would get the launch's error. One that
    // is cast to void clears the error, which is reported at the launch.
    std::optional<Claim> AtRead = Out.Facts.claim(
        Call.CalleeRole == Role::TakesLastError ? Step::Read : Step::Peek,
        *Call.Call, Body);
    if (!AtRead || !followsLaunch(Call, Body))
      return;
    Claimed = *AtRead;
  } else if ((Call.CalleeRole == Role::Synchronizes && !Check.Evaluates &&
              failsForGood(Call.Callee->getName())) ||
             !isLostWhenDropped(Call, Body, Out.Facts, Claimed)) {
    return;
  }
  std::string Kind = Check.IsFunction ? "the function" : "the macro";
  if (Finding *Found = Out.report(
          *Call.Call, Body,
          "'" + calleeName(*Call.Call, Body.Unit.AST) + "' is " +
              (Check.Evaluates ? "checked" : "called") +
              " only in a debug build, by " + Kind + " '" + Check.Name + "'",
          Claimed, {}, Check.Idle)) {
    Out.note(*Found, Check.Idle,
             Check.IsFunction ? "it checks nothing in a release build"
                              : "this definition checks nothing");
    Found->Fixes.WhyNone = Kind + " has to check in every build";
  }
}

namespace {
/// For a stored status, decides whether only an assert reads it. For a read of
/// the last error, decides whether the error is lost without that read.
class DebugOnlyRule : public ClaimRule {
  const ClaimRule &ruleFor(const ClaimedNode &Origin) const {
    if (Origin.Node.Kind == Step::Store)
      return OfStore;
    return OfRead;
  }
  std::optional<NoteList> decide(const ClaimedNode &Origin,
                                 ProgramAnalyses &Analyses) const override {
    return ruleFor(Origin).decide(Origin, Analyses);
  }
  bool isFalseInAnyProgram(const ClaimedNode &Origin,
                           ProgramAnalyses &Analyses) const override {
    return ruleFor(Origin).isFalseInAnyProgram(Origin, Analyses);
  }
  void addQueries(const ClaimedNode &Origin, bool Holds,
                  ProgramAnalyses &Analyses,
                  QueryCollector &Queries) const override {
    ruleFor(Origin).addQueries(Origin, Holds, Analyses, Queries);
  }

  StoredStatusRule OfStore{&StatusOutcome::isOnlyAsserted};
  PathRule OfRead{lostLaunchErrorAutomaton};
};

class CheckInAssertCheck : public TidyCheck {
  void inspect(const FunctionBody &Body, Reporter &Out) const override;
  const ClaimRule *rule() const override { return &Rule; }

  DebugOnlyRule Rule;
};
} // namespace

void CheckInAssertCheck::inspect(const FunctionBody &Body,
                                 Reporter &Out) const {
  const ASTContext &AST = Body.Unit.AST;
  for (const StatusCall &Call : Body.StatusCalls) {
    if (Call.IsRepeated || isGetter(Call, Out))
      continue;
    std::optional<Claim> Claimed;
    std::string MessageTail;
    if (isInAssert(Call.Call->getEndLoc(), AST)) {
      if (passesStatusThrough(Call, Body.Unit))
        continue;
      Claimed.emplace();
      MessageTail =
          "' is not called at all under NDEBUG, as it is inside an assert";
    } else if (std::optional<SwitchedCheck> Check = debugCheckOf(Call, Body)) {
      reportDebugCheck(Call, *Check, Body, Out);
      continue;
    } else {
      Claimed = Out.Facts.claim(Step::Store, *Call.Call, Body);
      if (!Claimed || !isLostWhenDropped(Call, Body, Out.Facts, *Claimed))
        continue;
      MessageTail = Body.asserts() ? "' is not checked under NDEBUG, as only "
                                     "an assert reads its status"
                                   : "' is checked only in a debug build";
    }
    Out.report(
        *Call.Call, Body, "'" + calleeName(*Call.Call, AST) + MessageTail,
        *Claimed,
        [&](FixBuilder &Fixes) { return Fixes.replaceAssert(Call, Body); });
  }
}

const TidyCheck &checkInAssertCheck() {
  static const CheckInAssertCheck Check;
  return Check;
}

} // namespace cutidy
