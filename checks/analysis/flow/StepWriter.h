// Translates single statements into the steps of a flow graph. The FlowBuilder
// walks the CFG and calls a StepWriter for each element and edge.
#pragma once

#include "checks/analysis/BrokenCode.h"
#include "checks/analysis/CallTargets.h"
#include "checks/analysis/Effects.h"
#include "checks/analysis/UnitAnalysis.h"
#include "checks/analysis/flow/Conditions.h"
#include "checks/analysis/flow/FlowBuilder.h"
#include "checks/analysis/flow/GraphWriter.h"
#include "checks/analysis/flow/Locals.h"
#include "checks/analysis/flow/TryBlocks.h"
#include <deque>

namespace cutidy {

/// Adds the steps of single statements to the open ends of a flow graph.
class StepWriter {
public:
  StepWriter(const FunctionBody &Body, FactsBuilder &Facts, Conditions &Tests,
             GraphWriter &Graph);

  FlowSites Sites;

  /// Numbers the conditions that no branch tests directly: statuses that are
  /// passed to a call, and the values assigned to a flag that is tested.
  void numberIndirectConditions();
  /// The names that the Undecided steps refer to.
  std::vector<std::string> UnresolvedNames;

  /// Adds an Undecided step if Clang dropped a possible launch check that comes
  /// after \p After. Its place in the CFG is unknown, so it is assumed to cover
  /// everything before it.
  void addDroppedCheck(clang::SourceLocation After);

  /// Adds the calls that Clang dropped before \p Loc. Each is taken to be just
  /// before the next statement that was kept.
  void addDroppedCalls(clang::SourceLocation Loc);

  unsigned add(Step Kind, unsigned Operand = 0, clang::SourceLocation Loc = {},
               std::optional<PassedArgument> Receiver = {});
  /// Adds the steps of \p S itself. Those of its children are already there.
  void addStatement(const clang::Stmt &S);
  /// Adds one alternative path for each of \p Targets.
  void addCall(const CallTargets &Targets, Step Kind, clang::SourceLocation Loc,
               bool DropsResult = false);
  void addAssumption(Conditions::Test Tested, bool Value);
  /// Starts the side of a branch on which \p Status has failed.
  void addFailure(const clang::Expr &Status);
  /// Notes it if \p Condition has \p Value because a function of the project
  /// has returned `false` or null.
  void addRefusal(const clang::Expr &Condition, bool Value);
  void addDestruction(clang::QualType Type, clang::SourceLocation Loc);
  void addCatch(const clang::CXXCatchStmt &Catch);

private:
  Location placeOf(clang::SourceLocation Loc) const;
  void addInvocation(const clang::Stmt &S);
  /// Returns the call whose result \p Value is, unless an earlier test of the
  /// same local has had it.
  const clang::Expr *takeCallBehind(const clang::Expr &Value);
  void addFailedCall(const clang::Expr &Call);
  /// Adds paths that take the steps of \p AddSide, beside those that do not.
  void addDetour(llvm::function_ref<void()> AddSide);
  void addEffect(const clang::Stmt &S, Effect StmtEffect);
  void addVariableAccess(const clang::Expr &Name,
                         const clang::ValueDecl &Named);
  void addStore(const clang::Stmt &Store, const clang::VarDecl &Local,
                const clang::Expr *Value);
  void addKnownValue(const clang::VarDecl &Local, const clang::Expr &Value);
  void addBranch(std::optional<Conditions::Test> Tested,
                 llvm::function_ref<void(bool)> AddSide);
  void addForget(const clang::ValueDecl &Changed);
  void addUndecided(const UnresolvedCheck &Check);

  const FunctionBody &Body;
  const UnitContext &Unit;
  FactsBuilder &Facts;
  Conditions &Tests;
  GraphWriter &Graph;
  Locals Variables;
  std::optional<UnresolvedCheck> LastDroppedCheck;
  /// Those that have not been added yet.
  std::deque<UnitAnalysis::DroppedCall> DroppedCalls;
  TryBlocks Tries;
  /// The number of the `try` around the latest statement.
  unsigned CurrentTry = 0;
  // These two follow the order in which statements are added, which only
  // approximates the control flow.
  /// The call whose result each local holds, until the local is tested.
  llvm::DenseMap<const clang::VarDecl *, const clang::Expr *> UntestedCalls;
  /// The calls since the last error may last have been cleared.
  llvm::SmallPtrSet<const clang::Stmt *, 4> Uncleared;
};

} // namespace cutidy
