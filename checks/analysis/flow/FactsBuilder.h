// Builds the UnitFacts that the solver works on: a flow graph for each function
// that can matter, and the callees that the graphs refer to. The constructor
// builds the graphs, the checks then ask for claims about their nodes, and
// take() returns the result.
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

/// Builds a unit's facts, and the claims by which findings refer to them.
class FactsBuilder {
public:
  explicit FactsBuilder(const UnitAnalysis &Analysis);

  const UnitAnalysis &analysis() const { return Analysis; }

  /// Returns a claim about the node of kind \p Kind that the launch or call
  /// \p Site has. Returns nothing if there is none, as when the site is never
  /// reached, or is in a template whose instantiations are analysed instead.
  std::optional<Claim> claim(Step Kind, const clang::Expr &Site,
                             const FunctionBody &Body) const;

  /// Returns nothing unless \p Use passes the value to a function that may
  /// ignore it.
  std::optional<PassedArgument> passedArgumentOf(const StatusUse &Use);
  /// Whether calling \p Target can make no difference to any error.
  bool isInert(const CallTarget &Target);
  /// Returns the index of \p Target in UnitFacts::Callees, adding it if needed.
  unsigned calleeFor(const CallTarget &Target);

  /// Sets FunctionFacts::WrappedCall, if other units can call \p Body.
  void setWrappedCall(const FunctionBody &Body, const clang::Expr &Call);

  /// Builds the functions that were added since construction, and moves the
  /// facts out.
  UnitFacts take();

private:
  /// Returns the index of \p Body in UnitFacts::Functions. A new function is
  /// queued for buildPending().
  unsigned indexOf(const FunctionBody &Body);
  void buildPending();
  /// Returns all facts about \p Body except its flow graph.
  FunctionFacts describe(const FunctionBody &Body);
  /// Returns the uses of a parameter that could hold a status, if each only
  /// passes it to another function of the project.
  std::optional<std::vector<StatusUse>>
  forwardingUsesOf(const FunctionBody &Body, unsigned Index) const;
  void addEscapes(llvm::ArrayRef<const clang::Stmt *> Statements);

  const UnitAnalysis &Analysis;
  const UnitContext &Unit;
  Relevance Relevant;
  UnitFacts Facts;
  /// These two are indexed like Facts.Functions. Bodies also has the functions
  /// that are still queued.
  std::vector<const FunctionBody *> Bodies;
  std::vector<FlowSites> Sites;
  llvm::DenseMap<const FunctionBody *, unsigned> Indices;
  /// The first instantiation of each template, by the location of its body.
  llvm::DenseMap<clang::SourceLocation, const FunctionBody *> Instances;
  /// The key is a CallTarget's function or signature, and its other fields.
  llvm::DenseMap<std::tuple<const void *, const void *, unsigned, unsigned>,
                 unsigned>
      Callees;
  llvm::DenseSet<
      std::pair<const clang::FunctionDecl *, const clang::ValueDecl *>>
      AddressTaken;
  llvm::DenseSet<const clang::FunctionDecl *> ThreadBodies;
};

} // namespace cutidy
