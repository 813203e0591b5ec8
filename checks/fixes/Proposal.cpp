#include "checks/fixes/Proposal.h"
#include "checks/fixes/FixPreconditions.h"
#include "checks/fixes/RuntimeChecks.h"
#include "checks/fixes/Verdicts.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace cutidy {

FixProposer::Proposal::Proposal(FixProposer &Shared, const FixRequest &Request,
                                const EarlyExits &Exits, FixCandidates &Fixes)
    : Shared(Shared), Unit(Shared.Unit), Request(Request), At(Request.At),
      Exits(Exits), Fit(At, Request.Operand, Exits, Shared.Checks),
      Fixes(Fixes), IsStubbed(llvm::any_of(Shared.cachedStubsOf(Request.Callee),
                                           [&](SourceLocation Stub) {
                                             return Fit.Builds.mayCompile(Stub);
                                           })),
      Configured(Request) {}

void FixProposer::Proposal::run() {
  if (Request.Stream) {
    if (std::optional<LaunchGroup> Around = switchAround(At))
      Switch.emplace(*Around);
    addChecks(CheckSource::ProjectLaunchCheck);
  }
  addChecks(CheckSource::ProjectCallCheck);
  if (Request.LastErrorSite)
    addChecks(CheckSource::ProjectLastErrorCheck);
  if (!Request.ReturnedVariable.empty() && mayReturnStatus())
    addReturnOfVariable();
  addRuntimeChecks();
  Configured.dropRivals(Fixes);
}

/// Returns the checks that the file uses, the most used first, and then all
/// others in reach.
std::vector<const ErrorCheck *>
FixProposer::Proposal::checksInReach(const CheckContext &Context) {
  std::vector<const CheckUse *> Uses =
      Shared.Checks.uses().distinctIn(Unit.SM.getFileID(At.Loc));
  llvm::erase_if(Uses, [&](const CheckUse *Use) {
    return Use->Lib != &Context.Lib ||
           Use->fetchesLastError() != Context.IsForLaunch ||
           isRuntimeMacro(Use->Form.Name);
  });
  std::multimap<std::pair<unsigned, unsigned>, const ErrorCheck *,
                std::greater<>>
      Ranked;
  for (const CheckUse *Use : Uses)
    if (const ErrorCheck *Check =
            Shared.Checks.Classifier.written(Use->Form, Context)) {
      CheckUsage Usage = Shared.Style.usageOf(Use->key(), At);
      Ranked.emplace(std::pair(Usage.InFunction, Usage.InFile), Check);
    }
  std::vector<const ErrorCheck *> All;
  llvm::append_range(All, llvm::make_second_range(Ranked));
  llvm::append_range(All, Shared.Checks.checksAt(Context));
  return All;
}

void FixProposer::Proposal::addChecks(CheckSource Source) {
  // Other units can rule a check out, so a few of each kind are kept.
  constexpr unsigned MaxOfOneKind = 4;
  CheckContext Context{At.Loc, At.Body.Function, Request.Lib,
                       Source != CheckSource::ProjectCallCheck};
  std::map<std::tuple<bool, bool, bool, bool, bool>, unsigned> Added;
  llvm::StringSet<> Forms, Recognised;
  for (const ErrorCheck *Check : checksInReach(Context)) {
    const CheckBehavior &Behavior = Check->Behavior;
    auto [Exits, Throws, Leaves] = Behavior.OnFailure;
    unsigned &Count = Added[{Exits, Throws, Leaves, Behavior.Handlers.empty(),
                             Behavior.IsQuietAtExit}];
    bool IsNamed = llvm::is_contained(Configured.names(Context.IsForLaunch),
                                      Check->Form.Name);
    // The configuration's own header serves where a framework is not
    // included.
    if (IsNamed && Check->IsForeign)
      continue;
    if (IsNamed)
      Recognised.insert(Check->Form.Name);
    if ((Count >= MaxOfOneKind && !IsNamed) ||
        !Forms.insert(Check->Form.key()).second)
      continue;
    // A check with a verdict is long to write, so one serves many launches.
    Count += Behavior.YieldsVerdict || !Check->Form.Exit.empty()
                 ? addAfter(group(), *Check, Source)
                 : addPlain(*Check, Source);
    if (!Behavior.YieldsVerdict ||
        !At.Body.Function.getReturnType()->isBooleanType())
      continue;
    if (CheckForm Form = LocalStyle::returningFalse(Check->Form, At);
        Forms.insert(Form.key()).second)
      if (const ErrorCheck *HandOn =
              Shared.Checks.Classifier.written(Form, Context))
        addAfter(group(), *HandOn, Source);
    if (Source == CheckSource::ProjectCallCheck)
      addToVerdict(*Check);
  }
  if (!Context.IsForLaunch)
    for (const ErrorCheck *Check : Shared.Checks.returningEnumerators(Context))
      if (Forms.insert(Check->Form.key()).second)
        addHandOn(*Check);
  for (StringRef Name : Configured.names(Context.IsForLaunch))
    if (!Name.empty() && !Recognised.contains(Name) &&
        Source != CheckSource::ProjectLastErrorCheck)
      if (std::optional<ErrorCheck> Assumed = Configured.assume(
              Name, Context.IsForLaunch, Shared.Checks.Classifier))
        add(*Assumed, Source);
}

/// Adds a form that only another file can show to be the project's.
void FixProposer::Proposal::addHandOn(const ErrorCheck &Check) {
  size_t First = Fixes.Candidates.size();
  add(Check, CheckSource::ProjectCallCheck);
  for (Fix &Added : llvm::drop_begin(Fixes.Candidates, First))
    Added.Usage.NeedsPrecedent =
        usageKey(Check.Form, Request.Lib, CheckPurpose::Status);
}

std::optional<LaunchGroup> FixProposer::Proposal::group() const {
  return Request.Stream && !Request.Mends ? groupAround(At, Shared.Analysis)
                                          : std::nullopt;
}

/// One check may serve several launches: those of a `switch`, or of an `if`
/// unless it has to name the kernel. A check for each remains, for a template
/// whose instantiations lack some branches.
bool FixProposer::Proposal::addPlain(const ErrorCheck &Check,
                                     CheckSource Source) {
  if (!Request.Stream || Request.Mends)
    return add(Check, Source);
  auto AddAfterAll = [&](const std::optional<LaunchGroup> &Group) {
    if (Group)
      addAfter(Group, Check, Source);
  };
  AddAfterAll(Switch);
  // Each wait slows a program that works.
  if (Check.Behavior.Waits)
    AddAfterAll(runFrom(At));
  else if (!Check.Form.hasMessage())
    AddAfterAll(choiceAround(At));
  return add(Check, Source);
}

/// Does as add(), but puts the check after \p Group if there is one.
bool FixProposer::Proposal::addAfter(const std::optional<LaunchGroup> &Group,
                                     const ErrorCheck &Check,
                                     CheckSource Source, bool HandsOn) {
  if (!Group)
    return add(Check, Source);
  auto Append = [&](const CheckText &Text) {
    return insertAfter(Group->Last, Text.statement());
  };
  FixRequest Moved = Request;
  Moved.Write = Append;
  Moved.CheckSite = &Group->Last;
  if (Group->HasOtherLaunches)
    Moved.Callee = At.Body.Function.getNameAsString();
  size_t First = Fixes.Candidates.size();
  if (!Proposal(Shared, Moved, Exits, Fixes).add(Check, Source))
    return false;
  if (HandsOn || Check.Behavior.OnFailure.Leaves)
    addCleanStarts(First, Group->First);
  return true;
}

/// Adds a twin of each candidate from \p First on, which drops any earlier
/// error before \p Start.
void FixProposer::Proposal::addCleanStarts(size_t First,
                                           const EditSite &Start) {
  LastErrorSpelling Clear =
      Shared.Style.lastErrorSpellings(At, Fit.Builds).front();
  if (!Clear.Clears)
    return;
  for (size_t Index : llvm::seq(First, Fixes.Candidates.size())) {
    Fix Twin = Fixes.Candidates[Index];
    Twin.Edits.insert(
        Twin.Edits.begin(),
        statementBefore(Start.Statement.Begin,
                        "(void)" + Clear.Text + "; // drop any earlier error",
                        At.File));
    Twin.Effects.StartsClean = Twin.Effects.ClearsLastError = true;
    Fixes.Candidates.push_back(std::move(Twin));
  }
}

/// Adds the form `ok &= check(status);`.
void FixProposer::Proposal::addToVerdict(const ErrorCheck &Check) {
  std::optional<VerdictFlag> Flag =
      Request.Mends || Check.Behavior.OnFailure.isFatal() ? std::nullopt
                                                          : verdictFlagAt(At);
  if (!Flag)
    return;
  // Only the error of a launch waits until the flag is set.
  std::optional<LaunchGroup> Group =
      Flag->SetBy && Request.Stream
          ? groupUpTo(*Flag->SetBy, At.Body, Shared.Analysis)
          : group();
  if (Flag->SetBy && !Group)
    return;
  ErrorCheck Gathering = Check;
  Gathering.Form.Before.insert(0, (Flag->Name + " &= ").str());
  size_t First = Fixes.Candidates.size();
  addAfter(Group, Gathering, CheckSource::ProjectCallCheck, /*HandsOn=*/true);
  for (Fix &Added : llvm::drop_begin(Fixes.Candidates, First)) {
    Added.Source = CheckSource::HandOn;
    Added.Effects.OnFailure.Leaves = true;
    // Only that form shows that the check is true when all is well.
    Added.Usage.NeedsPrecedent =
        usageKey(LocalStyle::returningFalse(Check.Form, At), Request.Lib,
                 CheckPurpose::Status);
  }
}

/// Adds `if (status != success) return status;`.
void FixProposer::Proposal::addReturnOfVariable() {
  size_t First = Fixes.Candidates.size();
  addWritten({.Form = LocalStyle::returningStatus(Request.ReturnedVariable,
                                                  Request.Lib, At),
              .Behavior = {.OnFailure = {.Leaves = true}}},
             CheckSource::ProjectCallCheck, {.Clears = false});
  for (Fix &Added : llvm::drop_begin(Fixes.Candidates, First)) {
    Added.Description = "return the failure at once";
    Added.Usage.NeedsPrecedent.clear();
    Added.Effects.Delegates = false;
  }
}

bool FixProposer::Proposal::mayReturnStatus() const {
  QualType Result = At.Body.Function.getDeclaredReturnType();
  return !Request.Mends && !Result->isReferenceType() &&
         Unit.Statuses.libraryOf(Result) == &Request.Lib &&
         !Shared.IgnoredResults.contains(At.Body.location()) &&
         Exits.allow({.OnFailure = {.Leaves = true},
                      .Logs = true,
                      .Returns = {{Result}}},
                     At.Loc, {});
}

void FixProposer::Proposal::addRuntimeChecks() {
  if (IsStubbed)
    Fixes.WhyNone = "another build has a stand-in for this function, which "
                    "no check in reach is known to take";
  else if (Request.Lib.isConfigured() || Request.Lib.IsStruct)
    Fixes.WhyNone = "the project has no check that fits this status here";
  else
    Fixes.WhyNone = whyNoRuntimeCheckAt(At);
  if (!Fixes.WhyNone.empty())
    return;
  llvm::append_range(
      Fixes.Candidates,
      runtimeFixes(Request, mayReturnStatus(),
                   !Shared.Checks.Classifier.macroAt("CUTIDY_CHECK", At.Loc)));
  Fixes.WhyNone = "a preprocessor directive splits the statement";
  if (!Request.Mends && !Request.Operand.HasBareComma)
    addBlanks();
}

void FixProposer::Proposal::addBlanks() {
  FixCandidates Written;
  Proposal Blank(Shared, Request, Exits, Written);
  ErrorCheck Check{.Form = CheckForm::ofName(FixCandidates::BlankName, false),
                   .Behavior = {.Form = StatementShape::Statement}};
  for (const LastErrorSpelling &Spelling :
       Request.Stream ? Shared.Style.lastErrorSpellings(At, Fit.Builds)
                      : std::vector<LastErrorSpelling>{{.Clears = false}})
    Blank.addWritten(Check, CheckSource::ProjectCallCheck, Spelling);
  Fixes.Blanks = std::move(Written.Candidates);
  // A blank is matched with the way in which the project checks a call.
  for (Fix &Candidate : Fixes.Blanks)
    Candidate.Usage.Form =
        usageKey(Check.Form, Request.Lib, CheckPurpose::Status);
  Fixes.OperandNames.assign(Request.Operand.Names.begin(),
                            Request.Operand.Names.end());
}

} // namespace cutidy
