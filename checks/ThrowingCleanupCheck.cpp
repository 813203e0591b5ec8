// Reports a check whose exception must end in std::terminate.

#include "checks/TidyCheck.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/flow/Constraints.h"
#include "checks/analysis/flow/FactsBuilder.h"
#include "checks/fixes/FixBuilder.h"
#include "checks/solver/ClaimRule.h"
#include "checks/solver/PathNotes.h"
#include "checks/solver/ProgramAnalyses.h"
#include "checks/solver/QueryCollector.h"

using namespace clang;

namespace cutidy {
namespace {

/// Destructors are looked for in the call's own unit. For a call that frees
/// something, which has a flag in its claim, they may also be one unit away.
class ThrowingCleanupRule : public ClaimRule {
  static unsigned escapingThrow(const ClaimedNode &Origin,
                                ProgramAnalyses &Analyses,
                                Exceptions::Search Wanted) {
    for (unsigned Copy : Analyses.Code.copiesOf(Origin.Node))
      if (unsigned Throw = Analyses.exceptions().throwAfter(Copy, Wanted);
          Throw != NoIndex && !Analyses.exceptions().isInTry(Throw))
        return Throw;
    return NoIndex;
  }

  std::optional<NoteList> decide(const ClaimedNode &Origin,
                                 ProgramAnalyses &Analyses) const override {
    const Program &Code = Analyses.Code;
    const Exceptions &Thrown = Analyses.exceptions();
    unsigned Throw = escapingThrow(Origin, Analyses, Exceptions::Search::Any);
    if (Throw == NoIndex)
      return std::nullopt;
    unsigned Call = Thrown.terminatingCallOf(Origin.Function);
    if (!Thrown.terminates(Origin.Function)) {
      ArrayRef<unsigned> Calls = Code.callsOf(Origin.Function);
      const auto *Found = llvm::find_if(Calls, [&](unsigned Node) {
        return Thrown.terminates(Code.node(Node).Function) &&
               !Thrown.isInTry(Node);
      });
      if (!Origin.Found.Claimed.Flags || Found == Calls.end())
        return std::nullopt;
      Call = *Found;
    }
    constexpr unsigned MaxNotes = 4;
    PathNotes Notes(Code);
    if (Code.locationOf(Throw).Line != Origin.Found.Where.Line)
      Notes.add(Throw, "this throws");
    for (unsigned Count = 0; Call != NoIndex; ++Count) {
      unsigned Next = Thrown.terminatingCallOf(Code.node(Call).Function);
      if (Next == NoIndex)
        Notes.add(Call, Notes.functionAt(Call) +
                            " makes this call, and must not throw");
      else if (Count < MaxNotes)
        Notes.add(Call, "the exception leaves this call");
      Call = Next;
    }
    return Notes.take();
  }

  bool isFalseInAnyProgram(const ClaimedNode &Origin,
                           ProgramAnalyses &Analyses) const override {
    return (!Origin.Found.Claimed.Flags &&
            !Analyses.exceptions().terminates(Origin.Function)) ||
           escapingThrow(Origin, Analyses, Exceptions::Search::Possible) ==
               NoIndex;
  }

  void addQueries(const ClaimedNode &Origin, bool Holds,
                  ProgramAnalyses &Analyses,
                  QueryCollector &Queries) const override {
    for (unsigned Copy : Analyses.Code.copiesOf(Origin.Node))
      Queries.addCalleesOf(Analyses.exceptions().handlingAfter(Copy));
    if (!Holds &&
        Analyses.Code.function(Origin.Function).Facts->IsCalledByName &&
        escapingThrow(Origin, Analyses, Exceptions::Search::Any) != NoIndex)
      Queries.addCallers(Origin.Function);
  }
};

class ThrowingCleanupCheck : public TidyCheck {
  void inspect(const FunctionBody &Body, Reporter &Out) const override;
  const ClaimRule *rule() const override { return &Rule; }

  ThrowingCleanupRule Rule;
};

/// Whether the check is given a flag, which may tell it not to throw.
bool isCheckedWithFlag(const StatusCall &Call) {
  return Call.Use.Receiver &&
         llvm::any_of(Call.Use.Receiver->parameters(),
                      [](const ParmVarDecl *Parameter) {
                        return Parameter->getType()->isBooleanType();
                      });
}

void ThrowingCleanupCheck::inspect(const FunctionBody &Body,
                                   Reporter &Out) const {
  const FunctionDecl &Function = Body.Function;
  if (!Body.Unit.AST.getLangOpts().CPlusPlus)
    return;
  for (const StatusCall &Call : Body.StatusCalls) {
    std::optional<Claim> Claimed =
        Out.Facts.claim(Step::CallFails, *Call.Call, Body);
    if (!Claimed || Call.IsRepeated || isCheckedWithFlag(Call))
      continue;
    std::string Name = calleeName(*Call.Call, Body.Unit.AST);
    Claimed->Flags = soundsLikeRelease(Name) && !Function.isInlined() &&
                     !Function.isDependentContext() &&
                     Function.isExternallyVisible();
    // Any other function has callers that may rely on the exception.
    bool CleansUp = constraintsOf(Body) & Teardown;
    if (Finding *Found = Out.report(
            *Call.Call, Body,
            "a failure of '" + Name +
                "' would end in std::terminate: its check throws " +
                (isa<CXXDestructorDecl>(Function) ? "in a destructor"
                                                  : "where nothing may"),
            *Claimed, [&Call, &Body, CleansUp](FixBuilder &Fixes) {
              return CleansUp ? Fixes.useNonFatalCheck(Call, Body)
                              : FixCandidates{.WhyNone = "the function may "
                                                         "need to stop here"};
            }))
      Found->Cause.reset();
  }
}

} // namespace

const TidyCheck &throwingCleanupCheck() {
  static const ThrowingCleanupCheck Check;
  return Check;
}

} // namespace cutidy
