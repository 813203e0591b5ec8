// Reports a launch whose error is read only after other GPU work.

#include "checks/TidyCheck.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/flow/FactsBuilder.h"
#include "checks/fixes/FixBuilder.h"
#include "checks/solver/Automata.h"
#include "checks/solver/PathNotes.h"
#include "checks/solver/PathRule.h"

namespace cutidy {
namespace {

/// Accepts a path on which other GPU work comes between a launch and the read
/// of its error. The second state means that such work has happened.
PathAutomaton lateCheckAutomaton(ProgramAnalyses &) {
  return {[](const ProgramNode &Node, bool SawGpuWork) {
    if (usesError(Node, ErrorChannel::Runtime))
      return SawGpuWork ? Transition::Accept : Transition::EndSafely;
    if (Node.Kind == Step::Undecided ||
        Node.is(Step::Clear, ErrorChannel::Runtime))
      return Transition::Ignore;
    if (!SawGpuWork &&
        llvm::is_contained({Step::Raise, Step::GpuCall, Step::Synchronize},
                           Node.Kind))
      return Transition::EnterSecondState;
    return followSuccess(Node);
  }};
}

class LateCheckRule : public PathRule {
public:
  LateCheckRule() : PathRule(lateCheckAutomaton) {}

  std::optional<NoteList> decide(const ClaimedNode &Origin,
                                 ProgramAnalyses &Analyses) const override {
    // If the error can also be lost, the launch is reported as unchecked
    // instead.
    if (!acceptedPath(Origin, lostLaunchErrorAutomaton, Analyses).empty())
      return std::nullopt;
    return PathRule::decide(Origin, Analyses);
  }

  void addQueries(const ClaimedNode &Origin, bool Holds,
                  ProgramAnalyses &Analyses,
                  QueryCollector &Queries) const override {
    PathRule::addQueries(Origin, Holds, Analyses, Queries);
    Queries.addPathsFrom(Analyses.paths(lostLaunchErrorAutomaton),
                         Analyses.Code.copiesOf(Origin.Node));
  }

private:
  NoteList explain(const ClaimedNode &, llvm::ArrayRef<PathSegment> Path,
                   ProgramAnalyses &Analyses) const override {
    PathNotes Notes(Analyses.Code);
    Notes.addStateChangeAndEnd(Path, "this comes first",
                               "the error is read here");
    return Notes.take();
  }
};

class LateLaunchCheck : public TidyCheck {
  void inspect(const FunctionBody &Body, Reporter &Out) const override {
    for (const clang::Expr *Launch : Body.Launches)
      if (auto Claimed = Out.Facts.claim(Step::Raise, *Launch, Body))
        Out.report(*Launch, Body,
                   "the launch of '" + calleeName(*Launch, Body.Unit.AST) +
                       "' is checked only after other GPU work",
                   *Claimed, [Launch, &Body](FixBuilder &Fixes) {
                     return Fixes.checkLaunch(*Launch, Body);
                   });
  }

  const ClaimRule *rule() const override { return &Rule; }
  llvm::StringRef guideline() const override { return "1.4"; }

  LateCheckRule Rule;
};

} // namespace

const TidyCheck &lateLaunchCheck() {
  static const LateLaunchCheck Check;
  return Check;
}

} // namespace cutidy
