#include "checks/fixes/FixProposer.h"
#include "checks/analysis/AlwaysSucceeds.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/NextStatement.h"
#include "checks/fixes/ConfiguredChecks.h"
#include "checks/fixes/FixPreconditions.h"
#include "checks/fixes/HeaderReach.h"
#include "checks/fixes/LaunchGroups.h"
#include "checks/fixes/RuntimeChecks.h"
#include "checks/fixes/Verdicts.h"
#include "checks/platform/RoutineFailures.h"
#include "checks/source/Edits.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace cutidy {

/// Collects the candidates for one request.
class FixProposer::Proposal {
public:
  Proposal(FixProposer &Shared, const FixRequest &Request,
           const EarlyExits &Exits, FixCandidates &Fixes)
      : Shared(Shared), Unit(Shared.Unit), Request(Request), At(Request.At),
        Exits(Exits), Fit(At, Request.Operand, Exits, Shared.Checks),
        Fixes(Fixes),
        IsStubbed(llvm::any_of(
            Shared.cachedStubsOf(Request.Callee),
            [&](SourceLocation Stub) { return Fit.Builds.mayCompile(Stub); })),
        Configured(Request) {}

  void run() {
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

private:
  /// Returns the checks that the file uses, the most used first, and then all
  /// others in reach.
  std::vector<const ErrorCheck *> checksInReach(const CheckContext &Context) {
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

  void addChecks(CheckSource Source) {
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
      for (const ErrorCheck *Check :
           Shared.Checks.returningEnumerators(Context))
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
  void addHandOn(const ErrorCheck &Check) {
    size_t First = Fixes.Candidates.size();
    add(Check, CheckSource::ProjectCallCheck);
    for (Fix &Added : llvm::drop_begin(Fixes.Candidates, First))
      Added.Usage.NeedsPrecedent =
          usageKey(Check.Form, Request.Lib, CheckPurpose::Status);
  }

  std::optional<LaunchGroup> group() const {
    return Request.Stream && !Request.Mends ? groupAround(At, Shared.Analysis)
                                            : std::nullopt;
  }

  /// One check may serve several launches: those of a `switch`, or of an `if`
  /// unless it has to name the kernel. A check for each remains, for a template
  /// whose instantiations lack some branches.
  bool addPlain(const ErrorCheck &Check, CheckSource Source) {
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
  bool addAfter(const std::optional<LaunchGroup> &Group,
                const ErrorCheck &Check, CheckSource Source,
                bool HandsOn = false) {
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
  void addCleanStarts(size_t First, const EditSite &Start) {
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
  void addToVerdict(const ErrorCheck &Check) {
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
  void addReturnOfVariable() {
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

  /// Whether \p Check would be right in every use of the macro that is mended.
  bool fitsInMacro(const ErrorCheck &Check) const {
    return !Check.Behavior.OnFailure.Leaves &&
           Check.Behavior.RequiredVariables.empty() &&
           !llvm::is_contained(llvm::make_second_range(Check.Expands.ByName),
                               Request.Mends);
  }

  /// Whether a failure would only lead to the `return` that follows anyway.
  bool repeatsNextStatement(const CheckForm &Form) const {
    if (Form.Exit.empty() || Request.CheckSite)
      return false;
    ArrayRef<Stmt *> Next = nextStatements(At.Node, At.Body);
    std::optional<EditSite> Return =
        !Next.empty() && isa<ReturnStmt>(Next.front())
            ? editSiteOf(*Next.front(), At.Body)
            : std::nullopt;
    return Return && Return->File.textOf(Return->Bytes) == Form.Exit;
  }

  /// Is as CheckFit::objectionTo().
  StringRef objectionTo(const ErrorCheck &Check) const {
    if (Request.Mends && !fitsInMacro(Check))
      return "does not suit every use of this macro";
    if (Check.Behavior.Waits && !Request.MayWait)
      return "waits for the device, which here would stall a stream or create "
             "a context";
    // Nothing tells what those cost, or what they need.
    if (!Check.Behavior.OtherChecks.empty() && !isUsedInFile(Check))
      return "runs other checks too, and this file does not use it";
    return Fit.objectionTo(Check);
  }

  /// Adds the ways to write \p Check. Returns whether there are any.
  bool add(const ErrorCheck &Check, CheckSource Source) {
    if ((!Check.NeedsHeader.empty() && !mayIncludeAt(At)) ||
        (IsStubbed && Shared.Checks.uses().named(Check.Form.Name).empty()) ||
        repeatsNextStatement(Check.Form))
      return false;
    if (StringRef Why = objectionTo(Check); !Why.empty()) {
      if (Fixes.Objection.empty() && Check.Form.Name != "if" &&
          !Check.IsForeign &&
          (Check.Uses || Check.IsUsedOnStatus || Check.Behavior.NamesLibrary))
        Fixes.Objection = Check.Form.Name + " " + Why.str();
      return false;
    }
    // A header may serve other programs too.
    if (Check.IsForeign &&
        !Unit.SM.isWrittenInMainFile(
            Request.Mends ? Request.Mends->getDefinitionLoc() : At.Loc))
      return false;
    if (Check.Behavior.RepeatsStatus && Check.Expands.Receivers.size() != 1)
      return false;
    // A function may read the last error for a purpose of its own.
    if (Source == CheckSource::ProjectLastErrorCheck &&
        (Check.Function || !Check.NeedsHeader.empty()) && !Check.Uses)
      return false;
    size_t Before = Fixes.Candidates.size();
    if (Source != CheckSource::ProjectCallCheck || !Request.Stream)
      addWritten(Check, Source, {.Clears = false});
    else
      for (const LastErrorSpelling &Spelling :
           Shared.Style.lastErrorSpellings(At, Fit.Builds))
        addWritten(Check, Source, Spelling);
    return Fixes.Candidates.size() > Before;
  }

  void addWritten(const ErrorCheck &Check, CheckSource Source,
                  const LastErrorSpelling &LastError) {
    bool IsAfterCall = Source == CheckSource::ProjectLastErrorCheck;
    CheckPurpose Purpose = IsAfterCall      ? CheckPurpose::AfterCall
                           : Request.Stream ? CheckPurpose::AfterLaunch
                                            : CheckPurpose::Status;
    const EditSite &Site = IsAfterCall ? *Request.LastErrorSite : At;
    std::string Key =
        usageKey(Check.Form, Request.Lib, Purpose, LastError.Text);
    CheckText Text = Shared.Style.textOf(
        Check, Key, Request.CheckSite ? *Request.CheckSite : Site,
        IsAfterCall ? calleeName(cast<Expr>(Site.Node), Unit.AST)
                    : Request.Callee,
        Request.Stream.has_value());
    Text.Before += LastError.Text;
    Edits Change =
        IsAfterCall ? insertAfter(Site, Text.statement()) : Request.Write(Text);
    if (Change.empty())
      return;

    const std::string &Name = Check.Form.Name;
    Fix &Added = Fixes.Candidates.emplace_back(Fix{
        .Description =
            Name == "if"
                ? "return on a failure, as the code nearby does"
                : (IsAfterCall ? "check the last error with" : Request.Verb) +
                      " " + Name,
        .Edits = std::move(Change),
        .CheckName = Name,
        .Source = Source,
        .Effects = effectsOf(Check),
        .Usage = Shared.Style.usageOf(Key, At),
        .ChecksLaunch = Request.Stream.has_value(),
        .NeedsHeader = Check.NeedsHeader,
        .IsVouchedFor = Check.Origin != ErrorCheck::Definition});
    Added.Effects.ReadsLastError = Purpose != CheckPurpose::Status;
    Added.Effects.ClearsLastError |= LastError.Clears;
    Added.Effects.IsQuietAtExit |= !Request.Lib.isInEveryToolkit();
    // Only the project can show what a verdict means, or that it may be
    // dropped. But nothing can be done about a release that fails.
    bool DropsVerdict = Check.Behavior.YieldsVerdict &&
                        !Check.Behavior.OnFailure.isFatal() &&
                        !(Check.Uses && Check.Behavior.Logs &&
                          soundsLikeRelease(Request.Callee));
    if (DropsVerdict || !Check.Form.Exit.empty() || Check.Behavior.Waits ||
        Fit.mayBeSwitchedOff(Check))
      Added.Usage.NeedsPrecedent =
          usageKey(Check.Form, Request.Lib, CheckPurpose::Status);
    Added.Usage.MayStopInstead =
        !Check.Behavior.Waits && !Fit.mayBeSwitchedOff(Check);
    if (!IsAfterCall && soundsLikeRelease(Request.Callee))
      Added.Usage.OnReleases = Shared.Style.usesOnReleases(Key, At);
    Added.Usage.NeedsNeighbour = Check.IsForeign;
    if (Check.Behavior.RepeatsStatus)
      Added.NeedsMends.push_back(
          Unit.locate(Check.Expands.ByName.at(*Check.Expands.Receivers.begin())
                          ->getDefinitionLoc()));
    if (Check.Behavior.Overwrite.isValid())
      Added.NeedsMends.push_back(Unit.locate(Check.Behavior.Overwrite));
    if (FileID Home = fileThatDefines(Check); Home.isValid()) {
      Added.Usage.IsDefinedInFile = Home == Unit.SM.getFileID(At.Loc);
      Added.Usage.DefinedIn = Unit.pathOf(Home);
      if (Check.Origin == ErrorCheck::Definition && !Request.Mends &&
          !isUsedInFile(Check) && lacksInclude(At, Home))
        Added.NeedsHeader = Added.Usage.DefinedIn;
    }
    Added.Usage.Waits = Check.Behavior.Waits;
    if (Check.Behavior.OnFailure.Leaves)
      noteHandOn(Check, Added);

    if (!IsAfterCall && Check.Form.Exit.empty())
      Configured.mark(Added, Source == CheckSource::ProjectLaunchCheck);
    // However little is known of how it stops, a check in C does not throw.
    if (Reaction &OnFailure = Added.Effects.OnFailure;
        OnFailure.Exits && !Unit.AST.getLangOpts().CPlusPlus)
      OnFailure.Throws = false;
  }

  FileID fileThatDefines(const ErrorCheck &Check) const {
    const MacroInfo *Macro =
        Shared.Checks.Classifier.macroAt(Check.Form.Name, At.Loc);
    SourceLocation Where = Macro            ? Macro->getDefinitionLoc()
                           : Check.Function ? Check.Function->getLocation()
                                            : SourceLocation();
    return Where.isValid() && Unit.isProjectCode(Where)
               ? Unit.SM.getFileID(Unit.SM.getFileLoc(Where))
               : FileID();
  }

  bool isUsedInFile(const ErrorCheck &Check) const {
    return llvm::any_of(Shared.Checks.uses().named(Check.Form.Name),
                        [&](const CheckUse *Use) {
                          return Unit.SM.isWrittenInSameFile(Use->Loc, At.Loc);
                        });
  }

  /// A function hands on the failures of its launches as it does those of its
  /// calls, and the other way round.
  void noteHandOn(const ErrorCheck &Check, Fix &Added) {
    const CheckForm &Form = Check.Form;
    for (const CheckUse *Use :
         Shared.Checks.uses().distinctIn(Unit.SM.getFileID(At.Loc)))
      if (Use->key() != Added.Usage.Form && Use->Form.key() == Form.key()) {
        Added.Usage.InFunction +=
            Shared.Style.usageOf(Use->key(), At).InFunction;
        Added.Usage.NeedsPrecedent.clear();
      }
    if (!Form.Exit.empty() && Added.Source == CheckSource::ProjectCallCheck)
      Added.Source = CheckSource::HandOn;
  }

  bool mayReturnStatus() const {
    QualType Result = At.Body.Function.getDeclaredReturnType();
    return !Request.Mends && !Result->isReferenceType() &&
           Unit.Statuses.libraryOf(Result) == &Request.Lib &&
           !Shared.IgnoredResults.contains(At.Body.location()) &&
           Exits.allow({.OnFailure = {.Leaves = true},
                        .Logs = true,
                        .Returns = {{Result}}},
                       At.Loc, {});
  }

  void addRuntimeChecks() {
    if (IsStubbed)
      Fixes.WhyNone = "another build has a stand-in for this function, which "
                      "no check in reach is known to take";
    else if (Request.Lib.isConfigured() || Request.Lib.IsStruct)
      Fixes.WhyNone = "the project has no check that fits this status here";
    else
      Fixes.WhyNone = whyNoRuntimeCheckAt(At);
    if (!Fixes.WhyNone.empty())
      return;
    llvm::append_range(Fixes.Candidates,
                       runtimeFixes(Request, mayReturnStatus(),
                                    !Shared.Checks.Classifier.macroAt(
                                        "CUTIDY_CHECK", At.Loc)));
    Fixes.WhyNone = "a preprocessor directive splits the statement";
    if (!Request.Mends && !Request.Operand.HasBareComma)
      addBlanks();
  }

  void addBlanks() {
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

  FixProposer &Shared;
  const UnitContext &Unit;
  const FixRequest &Request;
  const EditSite &At;
  const EarlyExits &Exits;
  const CheckFit Fit;
  FixCandidates &Fixes;
  /// Whether another build has a function of its own in place of the callee.
  const bool IsStubbed;
  const ConfiguredChecks Configured;
  /// Finding it walks the whole function, so all checks share it.
  std::optional<LaunchGroup> Switch;
};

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
