// The part of Proposal that turns one check into candidates, if it fits.

#include "checks/analysis/Calls.h"
#include "checks/analysis/NextStatement.h"
#include "checks/fixes/FixPreconditions.h"
#include "checks/fixes/HeaderReach.h"
#include "checks/fixes/Proposal.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cutidy {

/// Whether \p Check would be right in every use of the macro that is mended.
bool FixProposer::Proposal::fitsInMacro(const ErrorCheck &Check) const {
  return !Check.Behavior.OnFailure.Leaves &&
         Check.Behavior.RequiredVariables.empty() &&
         !llvm::is_contained(llvm::make_second_range(Check.Expands.ByName),
                             Request.Mends);
}

/// Whether a failure would only lead to the `return` that follows anyway.
bool FixProposer::Proposal::repeatsNextStatement(const CheckForm &Form) const {
  if (Form.Exit.empty() || Request.CheckSite)
    return false;
  ArrayRef<Stmt *> Next = nextStatements(At.Node, At.Body);
  std::optional<EditSite> Return =
      !Next.empty() && isa<ReturnStmt>(Next.front())
          ? editSiteOf(*Next.front(), At.Body)
          : std::nullopt;
  return Return && Return->File.textOf(Return->Bytes) == Form.Exit;
}

/// Returns why \p Check cannot be used here, in words that follow its name, or
/// "".
StringRef FixProposer::Proposal::objectionTo(const ErrorCheck &Check) const {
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
bool FixProposer::Proposal::add(const ErrorCheck &Check, CheckSource Source) {
  if ((!Check.NeedsHeader.empty() && !mayIncludeAt(At)) ||
      (IsStubbed && Shared.Checks.uses().named(Check.Form.Name).empty()) ||
      repeatsNextStatement(Check.Form))
    return false;
  if (StringRef Why = objectionTo(Check); !Why.empty()) {
    if (Fixes.Objection.empty() && Check.Form.Name != PlainIf &&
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

void FixProposer::Proposal::addWritten(const ErrorCheck &Check,
                                       CheckSource Source,
                                       const LastErrorSpelling &LastError) {
  bool IsAfterCall = Source == CheckSource::ProjectLastErrorCheck;
  CheckPurpose Purpose = IsAfterCall      ? CheckPurpose::AfterCall
                         : Request.Stream ? CheckPurpose::AfterLaunch
                                          : CheckPurpose::Status;
  const EditSite &Site = IsAfterCall ? *Request.LastErrorSite : At;
  std::string Key = usageKey(Check.Form, Request.Lib, Purpose, LastError.Text);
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
  Fix &Added = Fixes.Candidates.emplace_back(
      Fix{.Description =
              Name == PlainIf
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
  bool DropsVerdict =
      Check.Behavior.YieldsVerdict && !Check.Behavior.OnFailure.isFatal() &&
      !(Check.Uses && Check.Behavior.Logs && soundsLikeRelease(Request.Callee));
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

FileID FixProposer::Proposal::fileThatDefines(const ErrorCheck &Check) const {
  const MacroInfo *Macro =
      Shared.Checks.Classifier.macroAt(Check.Form.Name, At.Loc);
  SourceLocation Where = Macro            ? Macro->getDefinitionLoc()
                         : Check.Function ? Check.Function->getLocation()
                                          : SourceLocation();
  return Where.isValid() && Unit.isProjectCode(Where)
             ? Unit.SM.getFileID(Unit.SM.getFileLoc(Where))
             : FileID();
}

bool FixProposer::Proposal::isUsedInFile(const ErrorCheck &Check) const {
  return llvm::any_of(Shared.Checks.uses().named(Check.Form.Name),
                      [&](const CheckUse *Use) {
                        return Unit.SM.isWrittenInSameFile(Use->Loc, At.Loc);
                      });
}

/// A function hands on the failures of its launches as it does those of its
/// calls, and the other way round.
void FixProposer::Proposal::noteHandOn(const ErrorCheck &Check, Fix &Added) {
  const CheckForm &Form = Check.Form;
  for (const CheckUse *Use :
       Shared.Checks.uses().distinctIn(Unit.SM.getFileID(At.Loc)))
    if (Use->key() != Added.Usage.Form && Use->Form.key() == Form.key()) {
      Added.Usage.InFunction += Shared.Style.usageOf(Use->key(), At).InFunction;
      Added.Usage.NeedsPrecedent.clear();
    }
  if (!Form.Exit.empty() && Added.Source == CheckSource::ProjectCallCheck)
    Added.Source = CheckSource::HandOn;
}

} // namespace cutidy
