#include "checks/analysis/KnownSuccess.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/NextStatement.h"
#include "checks/analysis/flow/Access.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace cutidy {

/// Whether \p S is an `if` that only a success of \p Variable gets past. With
/// \p MayJump, a return or another jump counts as well as a stop.
static bool guardsAgainstFailure(const Stmt &S, const VarDecl &Variable,
                                 ArrayRef<FailureBranch> Branches, bool MayJump,
                                 const ASTContext &AST) {
  return isa<IfStmt>(S) && llvm::any_of(Branches, [&](const FailureBranch &B) {
           const Stmt *Side = B.side(/*Failed=*/true);
           return B.If == &S && B.Variable == &Variable && B.IsComplete &&
                  (stopThatEnds(Side, AST) ||
                   (MayJump && isa_and_nonnull<ReturnStmt, GotoStmt>(
                                   lastStatementOf(Side))));
         });
}

/// Whether \p S gives \p Variable to a function that stops on a failure.
static bool passesToFatalCheck(const Stmt &S, const VarDecl &Variable,
                               const UnitAnalysis &Analysis) {
  const auto *Call = dyn_cast<CallExpr>(&S);
  if (!Call || !Call->getDirectCallee())
    return false;
  for (auto [Index, Argument] : llvm::enumerate(argumentsOf(*Call))) {
    const FunctionBody *Callee = localNamedBy(*Argument) == &Variable
                                     ? Analysis.bodyOf(*Call->getDirectCallee())
                                     : nullptr;
    if (!Callee || Index >= Callee->Function.getNumParams())
      continue;
    std::vector<FailureBranch> Branches = failureBranchesOf(*Callee);
    for (const Stmt *Inner :
         alwaysEvaluated(Callee->Function.getBody(), Analysis.Unit.AST))
      if (guardsAgainstFailure(*Inner, *Callee->Function.getParamDecl(Index),
                               Branches, /*MayJump=*/false, Analysis.Unit.AST))
        return true;
  }
  return false;
}

const Stmt *proofOfSuccess(const VarDecl &Variable, const Stmt &Place,
                           ArrayRef<FailureBranch> Branches,
                           const FunctionBody &Body,
                           const UnitAnalysis &Analysis) {
  const SourceManager &SM = Body.Unit.SM;
  auto IsBefore = [&](const Stmt &A, SourceLocation B) {
    return SM.isBeforeInTranslationUnit(A.getBeginLoc(), B);
  };
  SmallVector<const Stmt *> Writes;
  for (const DeclRefExpr *Name : Body.mentionsOf(Variable)) {
    Access Kind = accessBy(*Name, Body.parents());
    if (Kind == Access::Aliases)
      return nullptr;
    if (Kind != Access::Reads)
      Writes.push_back(Name);
  }
  // A write spoils a proof that it follows, unless it also follows all code
  // that can run before Place.
  SourceLocation End = Place.getBeginLoc();
  auto Holds = [&](const Stmt &Proof, SourceLocation From) {
    return llvm::none_of(Writes,
                         [&](const Stmt *Write) {
                           return !IsBefore(*Write, From) &&
                                  IsBefore(*Write, End);
                         })
               ? &Proof
               : nullptr;
  };

  const Stmt *Child = &Place;
  for (const Stmt *Parent; (Parent = Body.parents().getParent(Child));
       Child = Parent) {
    if (isa<LabelStmt, SwitchCase, CXXCatchStmt>(Parent))
      return nullptr;
    if (isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(Parent))
      End = Parent->getEndLoc();
    const auto *Block = dyn_cast<CompoundStmt>(Parent);
    if (!Block)
      continue;
    for (Stmt *Earlier : llvm::reverse(llvm::make_range(
             Block->body_begin(), llvm::find(Block->body(), Child)))) {
      if (isa<LabelStmt, SwitchCase>(Earlier))
        return nullptr;
      for (const Stmt *S : alwaysEvaluated(Earlier, Body.Unit.AST))
        if (guardsAgainstFailure(*S, Variable, Branches, /*MayJump=*/true,
                                 Body.Unit.AST) ||
            passesToFatalCheck(*S, Variable, Analysis))
          return Holds(*S, isa<IfStmt>(S) ? cast<IfStmt>(S)->getRParenLoc()
                                          : S->getEndLoc());
    }
  }
  // It may never have had another value.
  return !isa<ParmVarDecl>(Variable) && Variable.getInit() &&
                 constantOf(*Variable.getInit(), Body.Unit.AST) == 0 &&
                 Writes.empty()
             ? Variable.getInit()
             : nullptr;
}

} // namespace cutidy
