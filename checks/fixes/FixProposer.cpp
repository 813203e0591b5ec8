#include "checks/fixes/FixProposer.h"
#include "checks/analysis/Symbols.h"
#include "checks/analysis/errorchecks/NameLookup.h"
#include "checks/fixes/FixPreconditions.h"

using namespace clang;

namespace cutidy {

/// A launch is checked by a check of its own, or by one of the last error.
static CheckText textOf(const ErrorCheck &Check, const FixRequest &Work,
                        bool IsForLaunch) {
  if (Check.IsBare)
    return {Check.Name, "", Check.Does.Form};
  CheckText Text{Check.Name + "(", ")", Check.Does.Form};
  if (Check.HasMessage)
    Text.After.insert(0, (IsForLaunch ? "\"" : ", \"") + Work.Message + "\"");
  if (Work.Stream && !IsForLaunch)
    Text.Before += (Work.At.Body.Unit.Gpu.GetLastError + "()").str();
  return Text;
}

/// Null if the place does not take the edit.
static Fix *add(StringRef Name, const CheckText &Text, CheckSource Source,
                const FixRequest &Work, FixCandidates &To) {
  Edits Change = Work.Write(Text);
  if (Change.empty())
    return nullptr;
  return &To.Candidates.emplace_back(
      Fix{.Description = (Work.Verb + " " + Name).str(),
          .Edits = std::move(Change),
          .CheckName = Name.str(),
          .Source = Source,
          .ChecksLaunch = Work.Stream.has_value()});
}

struct NamedCheck {
  StringRef Name;
  bool IsFatal = false;
  StringRef Header;
};

static SmallVector<NamedCheck, 2> namedFor(const Library &From,
                                           bool IsForLaunch,
                                           const AnalysisOptions &Options) {
  SmallVector<NamedCheck, 2> Named;
  for (const NamedChecks &Entry : Options.FixWith)
    if (Entry.Library == From.Key)
      Named = {
          {IsForLaunch ? Entry.CheckLaunch : Entry.Check, true, Entry.Header},
          {IsForLaunch ? Entry.ReportLaunch : Entry.Report, false,
           Entry.Header}};
  llvm::erase_if(Named,
                 [](const NamedCheck &Next) { return Next.Name.empty(); });
  return Named;
}

ArrayRef<ErrorCheck> FixProposer::checksFor(const FixRequest &Work,
                                            bool IsForLaunch) {
  return Checks.checksAt(
      {Work.At.Loc, Work.At.Body.Function, Work.From, IsForLaunch});
}

void FixProposer::addProjectChecks(const FixRequest &Work, bool IsForLaunch,
                                   FixCandidates &To) {
  auto Named = namedFor(Work.From, IsForLaunch, Unit.Options);
  for (const ErrorCheck *Check :
       checksThatFit(checksFor(Work, IsForLaunch), Work.At, Work.Given)) {
    const NamedCheck *Entry = llvm::find_if(Named, [&](const NamedCheck &Next) {
      return Next.Name == Check->Name;
    });
    bool IsNamed = Entry != Named.end();
    Fix *Added = add(Check->Name, textOf(*Check, Work, IsForLaunch),
                     IsNamed       ? CheckSource::Configuration
                     : IsForLaunch ? CheckSource::ProjectLaunchCheck
                                   : CheckSource::ProjectCallCheck,
                     Work, To);
    if (!Added)
      continue;
    Added->IsFatal = Check->Does.isFatal() || (IsNamed && Entry->IsFatal);
    if (IsNamed)
      continue;
    Added->NeedsStoppingHandler = !Check->Does.Reacts && !Check->IsProven;
    if (Added->IsFatal && !Added->NeedsStoppingHandler)
      continue;
    for (const FunctionDecl *Handler : Check->Does.Handlers) {
      Added->Handlers.push_back(symbolOf(*Handler));
      if (!llvm::is_contained(To.Handlers, Added->Handlers.back()))
        To.Handlers.push_back(Added->Handlers.back());
    }
  }
}

/// The configuration is taken at its word about a check that is not in reach
/// yet, or that could not be followed.
void FixProposer::addConfiguredChecks(const FixRequest &Work, bool IsForLaunch,
                                      FixCandidates &To) {
  ArrayRef<ErrorCheck> Known = checksFor(Work, IsForLaunch);
  for (auto [Name, IsFatal, Header] :
       namedFor(Work.From, IsForLaunch, Unit.Options)) {
    if (llvm::is_contained(
            llvm::map_range(Known, std::mem_fn(&ErrorCheck::Name)), Name))
      continue;
    std::vector<StringRef> Parts;
    for (StringRef Part : llvm::split(Name, "::"))
      llvm::append_values(Parts, "::", Part);
    bool IsMacro = Checks.isMacroAt(Name, Work.At.Loc);
    bool IsFunction = !IsMacro && !lookUp(TokenSpellings(Parts).drop_front(),
                                          Work.At.Body.Function)
                                       .empty();
    bool NeedsHeader = !IsMacro && !IsFunction;
    if (NeedsHeader && (Header.empty() || !mayIncludeAt(Work.At)))
      continue;
    ErrorCheck Assumed{
        Name.str(),
        {IsFunction ? StatementShape::Expression : StatementShape::Block}};
    if (Fix *Added = add(Name, textOf(Assumed, Work, IsForLaunch),
                         CheckSource::Configuration, Work, To)) {
      Added->IsFatal = IsFatal;
      Added->NeedsHeader = NeedsHeader ? Header.str() : "";
    }
  }
}

void FixProposer::addRuntimeChecks(const FixRequest &Work, FixCandidates &To) {
  bool NeedsHeader = !Checks.isMacroAt("CUTIDY_CHECK", Work.At.Loc);
  To.WhyNone = obstacleToRuntimeCheck(Work.At);
  if (!To.WhyNone.empty())
    return;
  for (bool IsFatal : {true, false}) {
    std::string Name = IsFatal ? "CUTIDY_CHECK" : "CUTIDY_REPORT";
    if (Work.Stream)
      Name += "_LAUNCH";
    if (Fix *Added = add(Name, {Name + "(" + Work.Stream.value_or(""), ")"},
                         CheckSource::RuntimeHeader, Work, To)) {
      Added->IsFatal = IsFatal;
      Added->NeedsRuntimeHeader = NeedsHeader;
    }
  }
}

FixCandidates FixProposer::propose(const FixRequest &Work) {
  FixCandidates Options;
  Options.MustBeNonFatal = NonFatal.mustBeNonFatal(Work.At.Node, Work.At.Body);
  for (bool IsForLaunch : {true, false})
    if (Work.Stream || !IsForLaunch) {
      addConfiguredChecks(Work, IsForLaunch, Options);
      addProjectChecks(Work, IsForLaunch, Options);
    }
  if (Work.From.isConfigured())
    Options.WhyNone = "the project has no check that fits this status here";
  else
    addRuntimeChecks(Work, Options);

  if (!Options.Candidates.empty())
    Options.WhyNone.clear();
  else if (Options.WhyNone.empty())
    Options.WhyNone = "a preprocessor directive splits the statement";
  return Options;
}

} // namespace cutidy
