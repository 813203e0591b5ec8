// Reports a tolerated failure that the check of a later launch would read.

#include "checks/TidyCheck.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/flow/FactsBuilder.h"
#include "checks/solver/Automata.h"
#include "checks/solver/PathNotes.h"
#include "checks/solver/PathRule.h"

namespace cutidy {
namespace {

class StaleErrorRule : public PathRule {
public:
  StaleErrorRule() : PathRule(staleErrorAutomaton) {}

private:
  NoteList explain(const ClaimedNode &, llvm::ArrayRef<PathSegment> Path,
                   ProgramAnalyses &Analyses) const override {
    PathNotes Notes(Analyses.Code);
    Notes.addStateChangeAndEnd(Path, "this launch would take the blame",
                               "its check reads the old error here");
    return Notes.take();
  }
};

class StaleErrorCheck : public TidyCheck {
  void inspect(const FunctionBody &Body, Reporter &Out) const override {
    for (const StatusCall &Call : Body.StatusCalls) {
      std::optional<Claim> Claimed =
          Out.Facts.claim(Step::Tolerate, *Call.Call, Body);
      if (!Claimed)
        continue;
      if (Finding *Found = Out.report(
              *Call.Call, Body,
              "a failure of '" + calleeName(*Call.Call, Body.Unit.AST) +
                  "' is tolerated but not cleared, so a later launch would "
                  "take the blame",
              *Claimed))
        Found->Fixes.WhyNone =
            "only you know which failures to tolerate; call " +
            Body.Unit.Gpu.GetLastError.str() + "() after those";
    }
  }

  const ClaimRule *rule() const override { return &Rule; }

  StaleErrorRule Rule;
};

} // namespace

const TidyCheck &staleErrorCheck() {
  static const StaleErrorCheck Check;
  return Check;
}

} // namespace cutidy
