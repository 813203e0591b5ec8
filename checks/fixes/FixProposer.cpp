#include "checks/fixes/FixProposer.h"
#include "checks/analysis/AlwaysSucceeds.h"
#include "checks/fixes/Proposal.h"
#include "checks/platform/RoutineFailures.h"

using namespace clang;

namespace cutidy {

FixProposer::FixProposer(const UnitAnalysis &Analysis, ErrorCheckIndex &Checks)
    : Analysis(Analysis), Unit(Analysis.Unit), Checks(Checks),
      Failures(Analysis), Style(Unit, Checks) {
  for (const FunctionBody *Body : Analysis.projectBodies())
    for (const StatusCall &Call : Body->StatusCalls)
      if (Call.Use.Kind != UseKind::Read && Call.Use.Kind != UseKind::Passed &&
          canOnlySucceed(Call, Unit))
        IgnoredResults.insert(Call.Callee->getBody()->getBeginLoc());
}

ArrayRef<SourceLocation> FixProposer::cachedStubsOf(StringRef Callee) {
  auto [Known, IsNew] = Stubs.try_emplace(Callee);
  if (IsNew)
    Known->second = stubsOf(Callee, Unit);
  return Known->second;
}

static bool hasIdleCheck(const EditSite &Launch) {
  std::optional<LaunchGroup> Choice = choiceAround(Launch);
  return isFollowedByIdleCheck(Choice ? Choice->Last : Launch);
}

FixCandidates FixProposer::propose(const FixRequest &Request) {
  const EditSite &At = Request.At;
  const EarlyExits &OfFunction =
      Exits.try_emplace(&At.Body, At.Body).first->second;
  FixCandidates Fixes{.IsInMain = At.Body.Function.isMain(),
                      .IsRoutine = routineFailureOf(Request.Callee) !=
                                   RoutineFailure::None,
                      .HasIdleCheck = Request.Stream && hasIdleCheck(At),
                      .Constraints = Request.Constraints};
  Failures.describe(At.Node, At.Body, Fixes);
  if (OfFunction.holdsLock(At.Loc))
    Fixes.Constraints |= NoThrow;
  Proposal(*this, Request, OfFunction, Fixes).run();
  // The reason is kept for the case that no candidate is confirmed.
  if (!Fixes.LacksNamedCheck &&
      llvm::any_of(Fixes.Candidates, [](const Fix &Candidate) {
        return !Candidate.Usage.NeedsNeighbour;
      }))
    Fixes.WhyNone.clear();
  if (Request.Mends)
    for (Fix &Candidate : Fixes.Candidates)
      Candidate.MacroFile = Unit.locate(Request.Mends->getDefinitionLoc()).File;
  return Fixes;
}

} // namespace cutidy
