// Decides the claims of findings from the facts of all units of one program.
//
// The solver needs no AST, and it only ever retracts findings. It knows no
// check: each finding with a claim about a node is decided by the rule that its
// check provides.
#pragma once

#include "checks/model/UnitResult.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace cutidy {

class ClaimRule;
class ProgramAnalyses;
struct ClaimedNode;

/// A request for the definition or the callers of a function, which units that
/// the solver was not given may have.
struct CrossTUQuery {
  enum Topic : uint8_t { Definition, Callers } About = Definition;
  Symbol Function;
  /// If false, a unit can know the answer without spelling the function's name.
  bool IsCalledByName = true;
  /// Which units are of interest.
  enum Scope : uint8_t {
    AllUnits,
    /// Those that define `main`.
    Programs,
    /// Those with a sign of GPU code.
    GpuUnits,
    /// Those that were requested, but skipped for having no such sign.
    SkippedUnits,
  } Among = AllUnits;
  /// Whether a macro may put the name together. Short names can be made from
  /// the words of almost any unit.
  bool MayBePasted = true;
  /// A file that is known not to have the answer.
  std::string IgnoredFile;
  /// Whether it is about virtual calls or calls through a pointer, or about
  /// their targets.
  bool IsIndirect = false;
  /// Whether the callers that want the definition are all in the build.
  bool IsForBuild = false;
  /// Whether it is sure to have C++ linkage, so that no C unit pastes its name.
  bool HasCxxLinkage = false;

  auto operator<=>(const CrossTUQuery &) const = default;
};

/// What the driver knows that can spare some queries.
struct QueryContext {
  /// Whether to ask also for what decides between the fixes.
  bool WillFix = false;
  /// Whether the solver has all units with GPU code, or nearly all.
  bool HasMostGpuUnits = false;
  /// If this is set, it tells the findings that get no fix, whoever calls them.
  std::function<bool(const Finding &, const UnitResult &)> StaysUnfixed;
};

/// Returns the rule of the check that has reported a finding.
using RuleLookup = const ClaimRule &(*)(const Finding &);

class Solver {
public:
  /// \p Units must outlive the solver, and their order changes no result.
  /// \p MayHaveLostCallers says whether a unit whose analysis failed could call
  /// a function, which then counts as having a caller that does not check.
  Solver(
      llvm::ArrayRef<const UnitResult *> Units, RuleLookup RuleOf,
      const std::function<bool(const CrossTUQuery &)> &MayHaveLostCallers = {});
  ~Solver();

  /// Returns the findings of \p Unit whose claims hold, with notes that show
  /// the path. One mistake appears once for each instantiation that has it.
  std::vector<Finding> findings(const UnitResult &Unit) const;

  /// Whether \p Found is retracted whichever units are added to the program.
  bool isRetractedInAnyProgram(const UnitResult &Unit,
                               const Finding &Found) const;

  /// Returns the sorted queries whose answers could still change the findings
  /// of \p Units. A function's callers are asked for even if some are known.
  std::vector<CrossTUQuery> queries(llvm::ArrayRef<const UnitResult *> Units,
                                    const QueryContext &Context) const;

  /// Returns the claim's node, or else its context. \p Found must have one.
  ClaimedNode originOf(const UnitResult &Unit, const Finding &Found) const;

  ProgramAnalyses &analyses() const { return *Analyses; }

private:
  bool isInstantiated(const ClaimedNode &Origin) const;
  std::optional<std::vector<Note>> decide(const UnitResult &Unit,
                                          const Finding &Found) const;

  RuleLookup RuleOf;
  std::unique_ptr<ProgramAnalyses> Analyses;
};

} // namespace cutidy
