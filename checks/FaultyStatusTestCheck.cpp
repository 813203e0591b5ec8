// Reports a test or a description of a status that cannot mean what was
// intended.

#include "checks/TidyCheck.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Effects.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/FailureTests.h"
#include "checks/analysis/FunctionRoles.h"
#include "checks/analysis/KnownSuccess.h"
#include "checks/analysis/NextStatement.h"

using namespace clang;

namespace cutidy {
namespace {

/// Each public method looks for one kind of mistake in a function.
class FaultyTests {
public:
  FaultyTests(const FunctionBody &Body, Reporter &Out)
      : Body(Body), AST(Body.Unit.AST), Out(Out),
        Branches(failureBranchesOf(Body)) {}

  void findReversedTests();
  void findLoneConstants();
  void findWrongDescriptions();
  void findBlindLoops();

private:
  Finding *report(const Expr &At, const Twine &Message) {
    Finding *Found = Out.report(At, Body, Message);
    if (Found)
      Found->Fixes.WhyNone = "only you know what was meant";
    return Found;
  }
  bool expectsFailure(const FailureBranch &Branch) const;
  bool readsLastError(ArrayRef<const Stmt *> Statements) const;
  void inspectLoop(const Stmt &Loop, const Expr &Condition);

  const FunctionBody &Body;
  ASTContext &AST;
  Reporter &Out;
  std::vector<FailureBranch> Branches;
  /// The function's last use of the last error. findBlindLoops() sets it.
  const Expr *LastRead = nullptr;
};

bool FaultyTests::readsLastError(ArrayRef<const Stmt *> Statements) const {
  return llvm::any_of(Statements, [&](const Stmt *S) {
    const StatusCall *Call = Body.statusCallAt(S);
    return Call && Call->readsLastError();
  });
}

/// Whether the failure is what the code wants, as in a test or a question.
bool FaultyTests::expectsFailure(const FailureBranch &Branch) const {
  const StatusCall &Call = *Branch.Call;
  bool IsCompared = llvm::any_of(
      evaluatedStatements(*Branch.If->getCond(), AST), [&](const Stmt *S) {
        const auto *Name = dyn_cast<DeclRefExpr>(S);
        return Name && isa<EnumConstantDecl>(Name->getDecl()) &&
               libraryOf(*Name, Body.Unit);
      });
  if (failsRoutinely(Call) ||
      (IsCompared && (Branch.If->getIfLoc().isMacroID() ||
                      isGetter(calleeName(*Call.Call, AST)))))
    return true;
  std::vector<const Stmt *> After = evaluatedOnFailure(Branch, Body);
  for (const Stmt *Next : nextStatements(*Branch.If, Body))
    llvm::append_range(After, evaluatedStatements(*Next, AST));
  return readsLastError(After) || llvm::any_of(After, [&](const Stmt *S) {
           const auto *Name = dyn_cast<DeclRefExpr>(S);
           return Name && (namesParticularStatus(*S, Body.Unit) ||
                           (Name->getDecl() == Branch.Variable &&
                            !isa<BinaryOperator>(Body.parents().getParent(S))));
         });
}

void FaultyTests::findReversedTests() {
  for (const FailureBranch &Branch : Branches) {
    const Expr *Stop = stopThatEnds(Branch.side(/*Failed=*/false), AST);
    if (!Stop || !Branch.Call || !Branch.IsComplete ||
        Branch.Call->Use.Kind == UseKind::Passed ||
        stopThatEnds(Branch.side(/*Failed=*/true), AST) ||
        isa_and_nonnull<ReturnStmt>(lastStatementOf(Branch.side(true))))
      continue;
    // A program may well end because it has succeeded.
    if (isSuccessfulExit(*Stop, AST))
      continue;
    ArrayRef<Stmt *> Next = nextStatements(*Branch.If, Body);
    if ((!Next.empty() && stopThatEnds(Next.back(), AST)) ||
        expectsFailure(Branch))
      continue;
    if (Finding *Found =
            report(*Branch.If->getCond(),
                   "this stops if '" + calleeName(*Branch.Call->Call, AST) +
                       "' succeeds, and goes on if it fails: success is zero"))
      Out.note(*Found, Stop->getBeginLoc(), "a success leads here");
  }
}

void FaultyTests::findLoneConstants() {
  const SourceManager &SM = Body.Unit.SM;
  for (const Stmt *S : Body.Statements) {
    const auto *Chain = dyn_cast<BinaryOperator>(S);
    if (!Chain || !Chain->isLogicalOp())
      continue;
    for (const Expr *Operand : {Chain->getLHS(), Chain->getRHS()}) {
      const auto *Name = dyn_cast<DeclRefExpr>(Operand->IgnoreParenImpCasts());
      const auto *Constant =
          Name ? dyn_cast<EnumConstantDecl>(Name->getDecl()) : nullptr;
      // A macro or a template may be given a constant where others give a call.
      if (!Constant || !libraryOf(*Name, Body.Unit) ||
          (SM.isMacroArgExpansion(Name->getLocation()) &&
           !SM.isMacroArgExpansion(Chain->getOperatorLoc())) ||
          isa_and_nonnull<SubstNonTypeTemplateParmExpr>(
              Body.parents().getParent(Name)))
        continue;
      report(*Name, "'" + Constant->getName() +
                        "' is compared with nothing, so this operand of '" +
                        Chain->getOpcodeStr() + "' is always " +
                        (Constant->getInitVal().isZero() ? "false" : "true"));
    }
  }
}

/// Returns the local that \p S turns into text, or null.
const VarDecl *describedBy(const Stmt &S) {
  const auto *Call = dyn_cast<CallExpr>(&S);
  if (!Call || !Call->getNumArgs())
    return nullptr;
  bool GivesText = Call->getNumArgs() == 1 &&
                   Call->getType()->isPointerType() &&
                   Call->getType()->getPointeeType()->isCharType();
  return GivesText || roleOf(Call->getDirectCallee()) == Role::Describes
             ? localNamedBy(*Call->getArg(0))
             : nullptr;
}

void FaultyTests::findWrongDescriptions() {
  for (const FailureBranch &Branch : Branches) {
    const Stmt *Side = Branch.side(/*Failed=*/true);
    if (!Side)
      continue;
    std::vector<const Stmt *> OnFailure = evaluatedStatements(*Side, AST);
    // To describe the status that failed as well is a way to show them all.
    if (Branch.Variable && llvm::any_of(OnFailure, [&](const Stmt *S) {
          return describedBy(*S) == Branch.Variable;
        }))
      continue;
    for (const Stmt *S : OnFailure) {
      const VarDecl *Other = describedBy(*S);
      const Stmt *Proof =
          Other && Body.Unit.Statuses.libraryOf(Other->getType())
              ? proofOfSuccess(*Other, *S, Branches, Body, Out.Analysis)
              : nullptr;
      if (Finding *Found =
              Proof ? report(*cast<Expr>(S),
                             "this says \"no error\": it describes '" +
                                 Other->getName() +
                                 "', which is not the status that failed")
                    : nullptr)
        Out.note(*Found, Proof->getBeginLoc(),
                 "'" + Other->getName() + "' is success after this");
    }
  }
}

void FaultyTests::inspectLoop(const Stmt &Loop, const Expr &Condition) {
  std::vector<const Stmt *> Inside = evaluatedStatements(Loop, AST);
  SmallVector<const StatusCall *, 1> Polls;
  for (const Stmt *S : Inside)
    if (const StatusCall *Call = Body.statusCallAt(S);
        Call && Call->CalleeRole == Role::Polls)
      Polls.push_back(Call);
  if (Polls.size() != 1 || Polls[0]->Use.Kind == UseKind::Passed)
    return;

  // The loop goes on while the status is "not ready", or is no success.
  const Expr *Status = nullptr;
  bool EndsOnFailure = false;
  const auto *Comparison = dyn_cast<BinaryOperator>(&coreOf(Condition));
  if (std::optional<FailureTest> Test = failureTestOf(Condition, Body)) {
    if (Test->FailedWhen && !namesParticularStatus(Condition, Body.Unit))
      Status = Test->Status;
  } else if (Comparison && Comparison->getOpcode() == BO_EQ &&
             namesParticularStatus(Condition, Body.Unit)) {
    Status =
        &coreOf(constantOf(*Comparison->getLHS(), AST) ? *Comparison->getRHS()
                                                       : *Comparison->getLHS());
    EndsOnFailure = true;
  }
  if (!Status)
    return;
  if (Status != Polls[0]->Call) {
    const VarDecl *Variable = localHolding(*Status);
    if (!Variable ||
        llvm::none_of(Body.valuesOf(*Variable),
                      [&](const Expr *Value) {
                        return &coreOf(*Value) == Polls[0]->Call;
                      }) ||
        llvm::any_of(Body.mentionsOf(*Variable), [&](const Expr *Name) {
          return Name != Status && !isa_and_nonnull<BinaryOperator>(
                                       Body.parents().getParent(Name));
        }))
      return;
  }
  std::vector<const Stmt *> After;
  if (EndsOnFailure)
    for (const Stmt *Next : nextStatements(Loop, Body))
      llvm::append_range(After, evaluatedStatements(*Next, AST));
  // What fails a query is a kernel's fault, which fails the next call too.
  bool ChecksNextCall = llvm::any_of(After, [&](const Stmt *S) {
    const StatusCall *Call = Body.statusCallAt(S);
    return Call && Call->Lib == Polls[0]->Lib && !Call->Use.isUnused() &&
           Call->CalleeRole != Role::Polls;
  });
  bool IsReadLater = EndsOnFailure && LastRead &&
                     Body.Unit.SM.isBeforeInTranslationUnit(
                         Loop.getBeginLoc(), LastRead->getBeginLoc());
  if (!ChecksNextCall && !IsReadLater && !readsLastError(Inside) &&
      !readsLastError(After))
    report(Condition,
           "a failure of '" + calleeName(*Polls[0]->Call, AST) +
               (EndsOnFailure ? "' would end this loop as if the work were done"
                              : "' would keep this loop waiting for ever"));
}

void FaultyTests::findBlindLoops() {
  if (llvm::none_of(Body.StatusCalls, [](const StatusCall &Call) {
        return Call.CalleeRole == Role::Polls;
      }))
    return;
  for (const StatusCall &Call : Body.StatusCalls)
    if (Call.readsLastError() && !Call.Use.isUnused())
      LastRead = Call.Call;
  for (const Stmt *S : Body.Statements) {
    const Expr *Condition = nullptr;
    if (const auto *While = dyn_cast<WhileStmt>(S))
      Condition = While->getCond();
    else if (const auto *Do = dyn_cast<DoStmt>(S))
      Condition = Do->getCond();
    else if (const auto *For = dyn_cast<ForStmt>(S))
      Condition = For->getCond();
    if (Condition && !constantOf(*Condition, AST))
      inspectLoop(*S, *Condition);
  }
}

class FaultyStatusTestCheck : public TidyCheck {
  void inspect(const FunctionBody &Body, Reporter &Out) const override {
    if (Body.StatusCalls.empty() && Body.StatusHolders.empty() &&
        llvm::none_of(Body.Function.parameters(),
                      [&](const ParmVarDecl *Given) {
                        return Body.Unit.Statuses.libraryOf(Given->getType());
                      }))
      return;
    FaultyTests Tests(Body, Out);
    Tests.findReversedTests();
    Tests.findLoneConstants();
    Tests.findWrongDescriptions();
    Tests.findBlindLoops();
  }
};

} // namespace

const TidyCheck &faultyStatusTestCheck() {
  static const FaultyStatusTestCheck Check;
  return Check;
}

} // namespace cutidy
