#pragma once

#include "checks/analysis/CallTargets.h"
#include "checks/analysis/UnitAnalysis.h"
#include "checks/analysis/flow/FlowBuilder.h"
#include "checks/analysis/flow/Relevance.h"
#include "checks/model/Finding.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include <optional>
#include <vector>

namespace cutidy {

/// Builds a unit's facts, and the conditions by which findings refer to them.
class FactsBuilder {
public:
  explicit FactsBuilder(const UnitAnalysis &Analysis);

  /// Returns a claim about the node of kind \p Kind that the launch or call
  /// \p Site has. Returns nothing if there is none, as when the site is never
  /// reached, or is in a template whose instantiations are analysed instead.
  std::optional<Claim> claim(Step Kind, const clang::Expr &Site,
                             const FunctionBody &Body) const;

  /// Nothing unless \p Use gives the value to a function that may ignore it.
  std::optional<PassedArgument> passedArgumentOf(const StatusUse &Use);
  /// Whether calling \p Target can make no difference to any error.
  bool isInert(const CallTarget &Target);
  /// The index in UnitFacts::Callees.
  unsigned calleeFor(const CallTarget &Target);

  UnitFacts take();

private:
  unsigned indexOf(const FunctionBody &Body);
  void buildPending();
  FunctionFacts describe(const FunctionBody &Body);
  /// The uses of a parameter if all of them pass it on; else nothing.
  std::optional<std::vector<StatusUse>> onlyPassesOn(const FunctionBody &Body,
                                                     unsigned Parameter) const;
  void addEscapes(llvm::ArrayRef<const clang::Stmt *> Statements);

  const UnitAnalysis &Analysis;
  const UnitContext &Unit;
  Relevance Relevant;
  UnitFacts Facts;
  /// In the order of Facts.Functions, which may lag behind.
  std::vector<const FunctionBody *> Bodies;
  std::vector<FlowSites> Sites;
  llvm::DenseMap<const FunctionBody *, unsigned> Indices;
  llvm::DenseMap<std::pair<const void *, unsigned>, unsigned> Callees;
  llvm::DenseSet<const clang::FunctionDecl *> Taken, ThreadBodies;
};

} // namespace cutidy
