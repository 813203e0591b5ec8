#include "checks/analysis/UnitAnalysis.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/DroppedNames.h"
#include "checks/analysis/ExecutionSpace.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/FailureTests.h"
#include "checks/analysis/ProjectVisitor.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace cutidy {
namespace {

/// Finds the functions and the global initializers in the project's code.
class DefinitionFinder : public ProjectVisitor {
public:
  explicit DefinitionFinder(const UnitContext &Unit) : ProjectVisitor(Unit) {
    ShouldVisitTemplateInstantiations = true;
    ShouldVisitLambdaBody = false;
  }

  llvm::SetVector<const FunctionDecl *> Functions;
  std::vector<const FunctionDecl *> Declared;
  std::vector<const Expr *> Initializers;
  std::vector<const VarDecl *> Statics;

  bool TraverseTypeLoc(TypeLoc, bool) override { return true; }

  bool VisitFunctionDecl(const FunctionDecl *Function) override {
    if (!Unit.Parse.Errors.empty() && Function->isFirstDecl() &&
        Function->getIdentifier() && !Function->hasAttr<CUDAGlobalAttr>())
      Declared.push_back(Function);
    if (Function->doesThisDeclarationHaveABody() && Function->getBody())
      Functions.insert(Function);
    return true;
  }

  bool VisitLambdaExpr(const LambdaExpr *Lambda) override {
    visitCallOperator(Lambda->getCallOperator());
    if (const FunctionTemplateDecl *Generic =
            Lambda->getDependentCallOperator())
      for (const FunctionDecl *Instance : Generic->specializations())
        visitCallOperator(Instance);
    return true;
  }

  bool VisitVarDecl(const VarDecl *Variable) override {
    if (!Variable->isLocalVarDeclOrParm() && Variable->getInit())
      Initializers.push_back(Variable->getInit());
    if (Variable->hasGlobalStorage())
      Statics.push_back(Variable);
    return true;
  }

  bool VisitFieldDecl(const FieldDecl *Field) override {
    if (const Expr *Initializer = Field->getInClassInitializer())
      Initializers.push_back(Initializer);
    return true;
  }

private:
  void visitCallOperator(const FunctionDecl *Operator) {
    if (Operator->getBody() && Functions.insert(Operator))
      TraverseStmt(Operator->getBody());
  }
};

} // namespace

UnitAnalysis::UnitAnalysis(const UnitContext &Unit) : Unit(Unit) {
  DefinitionFinder Finder(Unit);
  Finder.run();
  Initializers = std::move(Finder.Initializers);
  Statics = std::move(Finder.Statics);
  for (const FunctionDecl *Function : Finder.Declared)
    Unit.FunctionsByName[Function->getIdentifier()].push_back(Function);
  for (const FunctionDecl *Function : Finder.Functions) {
    const FunctionBody *Body = bodyOf(*Function);
    if (!Body)
      continue;
    ProjectBodies.push_back(Body);
    if (Function->isTemplateInstantiation())
      recordResults(*Body);
  }
  findStatusParameters();
}

void UnitAnalysis::findStatusParameters() {
  std::vector<const FunctionBody *> Pending = ProjectBodies;
  llvm::DenseSet<const FunctionBody *> Visited(Pending.begin(), Pending.end());
  while (!Pending.empty()) {
    const FunctionBody &Caller = *Pending.back();
    Pending.pop_back();
    for (const Stmt *S : Caller.Statements) {
      const auto *Call = dyn_cast<CallExpr>(S);
      const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
      if (!Callee || !Callee->getBody(Callee))
        continue;
      for (auto [Argument, Parameter] :
           llvm::zip(argumentsOf(*Call), Callee->parameters())) {
        if (!holdsStatus(coreOf(*Argument), Caller) ||
            Unit.isLibraryFunction(*Callee) || !bodyOf(*Callee))
          continue;
        FunctionBody &Receiver = *Bodies[Callee];
        bool IsNew = Parameter->getType()->isIntegerType() &&
                     !Unit.Statuses.libraryOf(Parameter->getType()) &&
                     Receiver.StatusHolders.insert(Parameter).second;
        if (Visited.insert(&Receiver).second || IsNew)
          Pending.push_back(&Receiver);
      }
    }
  }
}

void UnitAnalysis::recordResults(const FunctionBody &Instance) {
  for (const Stmt *S : Instance.Statements) {
    if (!isa<CallExpr>(S))
      continue;
    const StatusCall *Status = Instance.statusCallAt(S);
    const Library *Result = Status ? Status->Lib : nullptr;
    auto &Results = InstantiatedResults[cast<CallExpr>(S)->getRParenLoc()];
    if (!llvm::is_contained(Results, Result))
      Results.push_back(Result);
  }
}

const FunctionBody *UnitAnalysis::bodyOf(const FunctionDecl &Function) const {
  const FunctionDecl *Definition = nullptr;
  if (!Function.getBody(Definition))
    return nullptr;
  std::unique_ptr<FunctionBody> &Body = Bodies[Definition];
  if (!Body)
    Body = std::make_unique<FunctionBody>(Unit, *Definition);
  return Body.get();
}

std::vector<UnitAnalysis::DroppedCall>
UnitAnalysis::droppedCallsIn(const FunctionBody &Body) const {
  std::vector<DroppedCall> Calls;
  for (const TokenName &Dropped : droppedNamesIn(Body)) {
    if (!Dropped.IsCalled)
      continue;
    CallTargets Targets{.MayBeSkipped = true};
    for (const FunctionDecl *Function :
         Unit.FunctionsByName.lookup(Dropped.Name)) {
      if (runsOnlyOnDevice(Body.Function) &&
          !hasExplicitAttr<CUDADeviceAttr>(*Function))
        continue;
      // A method is meant only if its class is named, or is the caller's own.
      const auto *Method = dyn_cast<CXXMethodDecl>(Function);
      if (!Method ||
          (Dropped.Qualifier
               ? Method->getParent()->getIdentifier() == Dropped.Qualifier
               : Method->getParent()->Encloses(&Body.Function)))
        Targets.Candidates.push_back({Function});
    }
    if (!Targets.Candidates.empty())
      Calls.push_back({Dropped.Where, std::move(Targets)});
  }
  return Calls;
}

bool UnitAnalysis::variesByInstantiation(const StatusCall &Call) const {
  auto Results = InstantiatedResults.find(Call.Call->getEndLoc());
  return Results != InstantiatedResults.end() && Results->second.size() > 1;
}

} // namespace cutidy
