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

/// Lists the functions that an exception can leave, from the one with the check
/// up to the nearest that must not throw.
///
/// It is followed into other units only out of a function that cleans up, as
/// otherwise each throwing check would have all of its callers parsed. A
/// function counts as clean-up if its name says so, or if the checked call
/// releases something, which Claim::Flags records.
class Unwinding {
public:
  Unwinding(const ClaimedNode &Origin, ProgramAnalyses &Analyses);

  struct Frame {
    unsigned Function;
    /// Its call that throws, and the index of that callee's frame.
    unsigned Call = NoIndex, Inner = NoIndex;
  };
  SmallVector<Frame> Frames;
  /// Whether Exceptions::terminates holds for the last frame.
  bool Terminates = false;
  /// The functions whose callers in other units count.
  SmallVector<unsigned> Exits;
};

Unwinding::Unwinding(const ClaimedNode &Origin, ProgramAnalyses &Analyses)
    : Frames({{Origin.Function}}) {
  // This keeps the time linear where many checks share their callers.
  constexpr size_t MaxFrames = 256, MaxCalls = 1024;
  const Program &Code = Analyses.Code;
  const Exceptions &Thrown = Analyses.exceptions();
  Terminates = Thrown.terminates(Origin.Function);
  llvm::SmallDenseSet<unsigned> Seen = {Origin.Function};
  for (unsigned Index = 0;
       !Terminates && Index < std::min(Frames.size(), MaxFrames); ++Index) {
    const LinkedFunction &Current = Code.function(Frames[Index].Function);
    const FunctionFacts *Facts = Current.Facts;
    // A virtual call may never mean the overrider that throws.
    if (!Facts)
      continue;
    bool IsExit = Facts->IsExported && Facts->IsCalledByName &&
                  !Facts->IsVirtual &&
                  (soundsLikeCleanup(Facts->Self.Name) ||
                   (Index == 0 && Origin.Found.Claimed.Flags));
    if (IsExit)
      Exits.push_back(Frames[Index].Function);
    for (unsigned Call :
         Code.callsOf(Frames[Index].Function).take_front(MaxCalls)) {
      unsigned Caller = Code.node(Call).Function;
      if ((!IsExit && Code.unitOf(Call) != Current.Unit) ||
          Thrown.isInTry(Call) || !Seen.insert(Caller).second)
        continue;
      Frames.push_back({Caller, Call, Index});
      Terminates = Thrown.terminates(Caller);
      if (Terminates)
        break;
    }
  }
}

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
    Unwinding Way(Origin, Analyses);
    if (!Way.Terminates)
      return std::nullopt;
    SmallVector<unsigned> Calls;
    for (Unwinding::Frame At = Way.Frames.back(); At.Call != NoIndex;
         At = Way.Frames[At.Inner])
      Calls.insert(Calls.begin(), At.Call);
    for (unsigned Call = Thrown.terminatingCallOf(Way.Frames.back().Function);
         Call != NoIndex;
         Call = Thrown.terminatingCallOf(Code.node(Call).Function))
      Calls.push_back(Call);

    constexpr unsigned MaxNotes = 4;
    PathNotes Notes(Code);
    if (Code.locationOf(Throw).Line != Origin.Found.Where.Line)
      Notes.add(Throw, "this throws");
    for (auto [Count, Call] : llvm::enumerate(Calls))
      if (Count + 1 == Calls.size())
        Notes.add(Call, Notes.functionAt(Call) +
                            " makes this call, and must not throw");
      else if (Count < MaxNotes)
        Notes.add(Call, "the exception leaves this call");
    return Notes.take();
  }

  bool isFalseInAnyProgram(const ClaimedNode &Origin,
                           ProgramAnalyses &Analyses) const override {
    if (escapingThrow(Origin, Analyses, Exceptions::Search::Possible) ==
        NoIndex)
      return true;
    Unwinding Way(Origin, Analyses);
    return !Way.Terminates && Way.Exits.empty();
  }

  void addQueries(const ClaimedNode &Origin, bool Holds,
                  ProgramAnalyses &Analyses,
                  QueryCollector &Queries) const override {
    for (unsigned Copy : Analyses.Code.copiesOf(Origin.Node))
      Queries.addCalleesOf(Analyses.exceptions().handlingAfter(Copy));
    if (!Holds &&
        escapingThrow(Origin, Analyses, Exceptions::Search::Any) != NoIndex)
      for (unsigned Function : Unwinding(Origin, Analyses).Exits)
        Queries.addCallersByName(Function);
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
    Claimed->Flags = soundsLikeRelease(Name);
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
