#include "checks/analysis/FunctionBody.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/FailureTests.h"
#include "checks/analysis/Macros.h"
#include "checks/analysis/RepeatedCalls.h"
#include "clang/AST/ExprConcepts.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace cutidy {

SmallVector<const Stmt *, 4> evaluatedChildren(const Stmt &S,
                                               const ASTContext &AST) {
  SmallVector<const Stmt *, 4> Children;
  if (isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, RequiresExpr>(S))
    return Children;
  if (const auto *TypeId = dyn_cast<CXXTypeidExpr>(&S);
      TypeId && !TypeId->isPotentiallyEvaluated())
    return Children;

  if (const auto *Lambda = dyn_cast<LambdaExpr>(&S))
    llvm::append_range(Children, Lambda->capture_inits());
  else if (const auto *Generic = dyn_cast<GenericSelectionExpr>(&S);
           Generic && !Generic->isResultDependent())
    Children.push_back(Generic->getResultExpr());
  else if (const auto *Choice = dyn_cast<ChooseExpr>(&S);
           Choice && !Choice->isConditionDependent())
    Children.push_back(Choice->getChosenSubExpr());
  else if (const auto *Region = dyn_cast<CapturedStmt>(&S))
    Children.push_back(Region->getCapturedStmt());
  else if (const auto *If = dyn_cast<IfStmt>(&S);
           If && If->getNondiscardedCase(AST))
    Children = {If->getInit(), *If->getNondiscardedCase(AST)};
  else
    llvm::append_range(Children, S.children());
  llvm::erase(Children, nullptr);
  return Children;
}

std::vector<const Stmt *> evaluatedStatements(const Stmt &Root,
                                              const ASTContext &AST) {
  std::vector<const Stmt *> Statements;
  SmallVector<const Stmt *, 32> Pending = {&Root};
  while (!Pending.empty()) {
    Statements.push_back(Pending.pop_back_val());
    SmallVector<const Stmt *, 4> Children =
        evaluatedChildren(*Statements.back(), AST);
    Pending.append(Children.rbegin(), Children.rend());
  }
  return Statements;
}

static SmallVector<Stmt *, 2> rootsOf(const FunctionDecl &Function) {
  SmallVector<Stmt *, 2> Roots;
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
    for (const CXXCtorInitializer *Initializer : Constructor->inits())
      Roots.push_back(Initializer->getInit());
  Roots.push_back(Function.getBody());
  llvm::erase(Roots, nullptr);
  return Roots;
}

FunctionBody::FunctionBody(const UnitContext &Unit,
                           const FunctionDecl &Function)
    : Unit(Unit), Function(Function) {
  for (const Stmt *Root : rootsOf(Function))
    llvm::append_range(Statements, evaluatedStatements(*Root, Unit.AST));
  for (const Stmt *S : Statements)
    classify(*S);
  for (const auto &[Local, Assigned] : Values)
    if (llvm::any_of(Assigned, [&](const Expr *Value) {
          return isStatusTyped(coreOf(*Value), *this);
        }))
      StatusHolders.insert(Local);
  markRepeatedCalls(*this);
}

/// Returns the library whose status \p Call returns, or null. The candidates of
/// an unresolved call must all agree.
static const Library *statusLibraryOf(const Expr &Call,
                                      ArrayRef<const FunctionDecl *> Candidates,
                                      const StatusTypes &Statuses) {
  // A returned reference, as from operator[], is not a new status.
  auto ByValue = [&](QualType Type) {
    return Type->isReferenceType() ? nullptr : Statuses.libraryOf(Type);
  };
  if (isa<CallExpr>(Call) && !Call.isTypeDependent())
    return Call.isPRValue() ? Statuses.libraryOf(Call.getType()) : nullptr;
  if (Candidates.empty())
    return nullptr;
  const Library *First = ByValue(Candidates.front()->getReturnType());
  for (const FunctionDecl *Other : Candidates.drop_front())
    if (ByValue(Other->getReturnType()) != First)
      return nullptr;
  return First;
}

void FunctionBody::classify(const Stmt &S) {
  if (const auto *Declaration = dyn_cast<DeclStmt>(&S)) {
    for (const Decl *Declared : Declaration->decls())
      if (const auto *Local = dyn_cast<VarDecl>(Declared);
          Local && Local->getInit())
        Values[Local].push_back(Local->getInit());
  } else if (const auto *Binary = dyn_cast<BinaryOperator>(&S)) {
    if (Binary->isAssignmentOp())
      if (const VarDecl *Local = localNamedBy(*Binary->getLHS()))
        Values[Local].push_back(Binary->getRHS());
  } else if (isLaunch(S, Unit.AST)) {
    Launches.push_back(cast<Expr>(&S));
    if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(&S))
      LaunchConfigurations.insert(Launch->getConfig());
  } else if (isCall(S, Unit.AST) && !LaunchConfigurations.contains(&S)) {
    const auto &Call = cast<Expr>(S);
    SmallVector<const FunctionDecl *, 1> Candidates = candidatesOf(Call);
    const FunctionDecl *Callee = Candidates.empty() ? nullptr : Candidates[0];
    Role CalleeRole = roleOf(Callee);
    if (const Library *From =
            statusLibraryOf(Call, Candidates, Unit.Statuses)) {
      StatusCallIndex[&S] = StatusCalls.size();
      StatusCalls.push_back(
          {&Call, Callee, From, CalleeRole, useOf(Call, parents())});
    } else if (CalleeRole == Role::SetsLegacyError) {
      LegacyCalls.push_back(&Call);
    }
  }
}

const ParentMap &FunctionBody::parents() const {
  if (!Parents) {
    SmallVector<Stmt *, 2> Roots = rootsOf(Function);
    Parents = std::make_unique<ParentMap>(Roots.pop_back_val());
    for (Stmt *Initializer : Roots)
      Parents->addStmt(Initializer);
  }
  return *Parents;
}

bool FunctionBody::asserts() const {
  if (!Asserts)
    Asserts = llvm::any_of(Statements, [&](const Stmt *S) {
      return isAssertItself(S->getBeginLoc(), Unit.AST);
    });
  return *Asserts;
}

ArrayRef<const DeclRefExpr *>
FunctionBody::mentionsOf(const VarDecl &Variable) const {
  if (Mentions.empty())
    for (const Stmt *S : Statements)
      if (const auto *Name = dyn_cast<DeclRefExpr>(S))
        Mentions[Name->getDecl()].push_back(Name);
  auto Found = Mentions.find(&Variable);
  return Found == Mentions.end() ? ArrayRef<const DeclRefExpr *>()
                                 : Found->second;
}

const DeclRefExpr *FunctionBody::mentionAfter(const VarDecl &Variable,
                                              const Stmt &S) const {
  ArrayRef<const DeclRefExpr *> All = mentionsOf(Variable);
  if (Positions.empty())
    for (auto [Position, Statement] : llvm::enumerate(Statements))
      Positions[Statement] = Position;
  const auto *Next = llvm::partition_point(All, [&](const Stmt *Mention) {
    return Positions.lookup(Mention) < Positions.lookup(&S);
  });
  return Next == All.end() ? nullptr : *Next;
}

const StatusCall *FunctionBody::statusCallAt(const Stmt *S) const {
  auto Found = StatusCallIndex.find(S);
  return Found == StatusCallIndex.end() ? nullptr : &StatusCalls[Found->second];
}

ArrayRef<const Expr *> FunctionBody::valuesOf(const VarDecl &Local) const {
  auto Found = Values.find(&Local);
  return Found == Values.end() ? ArrayRef<const Expr *>() : Found->second;
}

bool mentions(const Stmt &Root, const VarDecl &Variable,
              const ASTContext &AST) {
  return llvm::any_of(evaluatedStatements(Root, AST), [&](const Stmt *S) {
    return isa<DeclRefExpr>(S) && cast<DeclRefExpr>(S)->getDecl() == &Variable;
  });
}

} // namespace cutidy
