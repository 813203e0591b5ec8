#pragma once

#include "checks/analysis/CallTargets.h"
#include "checks/analysis/Effects.h"
#include "checks/analysis/flow/Conditions.h"
#include "checks/analysis/flow/FlowBuilder.h"
#include "checks/analysis/flow/GraphWriter.h"
#include "checks/analysis/flow/Locals.h"

namespace cutidy {

/// Adds the steps of single statements to the open ends of a flow graph.
class StepWriter {
public:
  StepWriter(const FunctionBody &Body, FactsBuilder &Facts, Conditions &Tests,
             GraphWriter &Graph);

  FlowSites Sites;

  /// Adds to the conditions those that statements copy or hand on.
  void numberValues();
  bool hasDroppedStatement() const { return Dropped.isValid(); }

  unsigned add(Step Kind, unsigned Operand = 0, clang::SourceLocation Loc = {},
               std::optional<PassedArgument> Receiver = {});
  /// \p S alone: its children have been added before it.
  void addStatement(const clang::Stmt &S);
  void addCall(const CallTargets &Targets, Step Kind,
               clang::SourceLocation Loc);
  void addAssumption(Conditions::Test Tested, bool Value);
  /// Starts the side of a branch on which \p Status has failed.
  void addFailure(const clang::Expr &Status);

private:
  void addInvocation(const clang::Stmt &S);
  void addEffect(const clang::Stmt &S, Effect Does);
  void addMention(const clang::Expr &Name, const clang::ValueDecl &Named);
  void addStore(const clang::Stmt &Store, const clang::VarDecl &Local,
                const clang::Expr *Value);
  void addKnownValue(const clang::VarDecl &Local, const clang::Expr &Value);
  void addBranch(Conditions::Test Tested,
                 llvm::function_ref<void(bool)> AddSide);
  void addForget(const clang::ValueDecl &Changed);
  void addDoubt(clang::SourceLocation After);

  const FunctionBody &Body;
  const UnitContext &Unit;
  FactsBuilder &Facts;
  Conditions &Tests;
  GraphWriter &Graph;
  Locals Variables;
  clang::SourceLocation Dropped;
  /// The runtime call whose status a local has, until that is tested or the
  /// last error may have been taken. Source order stands in for flow here.
  llvm::DenseMap<const clang::VarDecl *, const StatusCall *> Untested;
};

} // namespace cutidy
