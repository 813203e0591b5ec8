// Runs the solver on flow graphs that are written by hand, with no AST.

#include "checks/solver/Solver.h"
#include "checks/Registry.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "gtest/gtest.h"

namespace cutidy {
namespace {

struct TestNode {
  Step Kind;
  unsigned Operand = 0;
  /// If empty, the next node follows.
  std::vector<unsigned> Next;
};

/// A unit that defines the function \p Id, and can call \p Callee with a Call
/// node whose operand is 0. Node N is on line N, after an entry node. Each
/// Raise and Store gets a finding.
UnitResult unitOf(uint64_t Id, const std::vector<TestNode> &Nodes,
                  uint64_t Callee = 99) {
  std::string File = "/p/" + std::to_string(Id) + ".cu";
  UnitResult Unit{.File = File};
  FunctionFacts Function{.Self = {Id, "f"},
                         .Where = {File, 1, 1},
                         .IsShared = true,
                         .Nodes = {{.Next = {1}}}};
  for (auto [Kind, Operand, Next] : Nodes) {
    unsigned Index = Function.Nodes.size();
    if (Next.empty() && Kind != Step::Return && Kind != Step::Stop)
      Next = {Index + 1};
    Function.Nodes.push_back({Kind, Operand, Index, 1, std::nullopt, Next});
    if (Kind == Step::Raise || Kind == Step::Store)
      Unit.Findings.push_back({.Check = Kind == Step::Raise
                                            ? "cuda-unchecked-launch"
                                            : "cuda-unread-status",
                               .Where = {File, Index, 1},
                               .Claimed = {NodeRef{0, Index}}});
  }
  Unit.Facts = {{Function}, {{CalleeKind::External, 0, {Callee, "g"}}}};
  return Unit;
}

/// Returns the findings of the first unit that stand.
std::vector<Finding> solve(const std::vector<UnitResult> &Units) {
  return Solver(llvm::to_vector(llvm::make_pointer_range(Units)), ruleOf)
      .findings(Units.front());
}

bool isReported(const std::vector<TestNode> &Nodes) {
  return !solve({unitOf(1, Nodes)}).empty();
}

using enum Step;

TEST(Solver, ReportsALaunchUnlessEveryPathReadsTheError) {
  EXPECT_TRUE(isReported({{Raise}, {Return}}));
  EXPECT_FALSE(isReported({{Raise}, {Read}, {Return}}));
  EXPECT_TRUE(isReported({{Raise, 0, {2, 3}}, {Read}, {Return}}));
  EXPECT_FALSE(isReported({{Raise, 0, {1, 2}}, {Read}, {Return}}));
}

TEST(Solver, IgnoresPathsThatStopOrHaveFailed) {
  EXPECT_FALSE(isReported({{Raise}, {Stop}}));
  EXPECT_FALSE(
      isReported({{Raise, 0, {2, 3}}, {Failure, 0, {4}}, {Read}, {Return}}));
}

TEST(Solver, NotesWhereAnErrorIsErased) {
  std::vector<Finding> Found =
      solve({unitOf(1, {{Raise}, {Clear}, {Read}, {Return}})});
  ASSERT_EQ(Found.size(), 1U);
  ASSERT_EQ(Found[0].Notes.size(), 1U);
  EXPECT_EQ(Found[0].Notes[0].Where.Line, 2U);
}

TEST(Solver, CorrelatesTwoTestsOfOneCondition) {
  auto Between = [](Step Kind) {
    return isReported({{Pass, 0, {2, 3}},
                       {AssumeTrue, 0, {4}},
                       {AssumeFalse, 0, {5}},
                       {Raise},
                       {Kind, 0, {6, 7}},
                       {AssumeTrue, 0, {8}},
                       {AssumeFalse, 0, {9}},
                       {Read},
                       {Return}});
  };
  EXPECT_FALSE(Between(Pass));
  EXPECT_TRUE(Between(Forget));
}

TEST(Solver, FollowsCallsAndReturnsAcrossUnits) {
  UnitResult Launcher = unitOf(1, {{Raise}, {Return}});
  UnitResult Checks = unitOf(2, {{Call}, {Read}, {Return}}, 1);
  EXPECT_TRUE(solve({Launcher, Checks}).empty());
  EXPECT_FALSE(
      solve({Launcher, Checks, unitOf(3, {{Call}, {Return}}, 1)}).empty());

  UnitResult Delegates = unitOf(1, {{Raise}, {Call}, {Return}}, 2);
  EXPECT_FALSE(solve({Delegates}).empty());
  EXPECT_TRUE(solve({Delegates, unitOf(2, {{Read}, {Return}})}).empty());
}

TEST(Solver, FollowsAStoredStatus) {
  EXPECT_FALSE(isReported({{Store}, {Load}, {Return}}));
  EXPECT_TRUE(isReported({{Store}, {Overwrite}, {Load}, {Return}}));
  EXPECT_TRUE(isReported({{Store}, {Load, 1}, {Return}}));
}

TEST(Solver, AsksForWhatCouldChangeAFinding) {
  UnitResult Unit = unitOf(1, {{Raise}, {Call}, {Return}}, 2);
  std::vector<CrossTUQuery> Expected = {{CrossTUQuery::Definition, {2, "g"}},
                                        {CrossTUQuery::Callers, {1, "f"}}};
  EXPECT_EQ(Solver(&Unit, ruleOf).queries(&Unit, {}), Expected);
}

TEST(Solver, DropsAFindingEarlyOnlyIfNoOtherUnitCanMatter) {
  auto IsDropped = [](const std::vector<TestNode> &Nodes) {
    UnitResult Unit = unitOf(1, Nodes);
    return Solver(&Unit, ruleOf)
        .isRetractedInAnyProgram(Unit, Unit.Findings[0]);
  };
  EXPECT_TRUE(IsDropped({{Raise}, {Read}, {Call}, {Return}}));
  EXPECT_TRUE(IsDropped({{Store}, {Call}, {Load}, {Return}}));
  // The function that is called may clear the error.
  EXPECT_FALSE(IsDropped({{Raise}, {Call}, {Read}, {Return}}));
  EXPECT_FALSE(IsDropped({{Raise}, {Return}}));
  EXPECT_FALSE(IsDropped({{Store}, {Return}}));
}

} // namespace
} // namespace cutidy
