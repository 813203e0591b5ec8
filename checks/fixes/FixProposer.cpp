#include "checks/fixes/FixProposer.h"
#include "checks/analysis/Symbols.h"
#include "checks/analysis/errorchecks/NameLookup.h"
#include "checks/fixes/FixPreconditions.h"
#include "checks/fixes/IncludeInsertion.h"

using namespace clang;

namespace cutidy {

/// Returns how \p Check is written. After a launch, a check that takes a status
/// is given the last error: `CHECK(cudaGetLastError())`.
static CheckText textOf(const ErrorCheck &Check, const FixRequest &Request,
                        bool IsForLaunch) {
  if (Check.IsBare)
    return {Check.Name, "", Check.Behavior.Form};
  CheckText Text{Check.Name + "(", ")", Check.Behavior.Form};
  if (Check.HasMessage)
    Text.After.insert(0,
                      (IsForLaunch ? "\"" : ", \"") + Request.Message + "\"");
  if (Request.Stream && !IsForLaunch)
    Text.Before += (Request.At.Body.Unit.Gpu.GetLastError + "()").str();
  return Text;
}

/// Adds a candidate and returns it. Returns null if the check cannot be written
/// at the site.
static Fix *addCandidate(StringRef Name, const CheckText &Text,
                         CheckSource Source, const FixRequest &Request,
                         FixCandidates &Fixes) {
  Edits Change = Request.Write(Text);
  if (Change.empty())
    return nullptr;
  return &Fixes.Candidates.emplace_back(
      Fix{.Description = (Request.Verb + " " + Name).str(),
          .Edits = std::move(Change),
          .CheckName = Name.str(),
          .Source = Source,
          .ChecksLaunch = Request.Stream.has_value()});
}

struct ConfiguredCheck {
  StringRef Name;
  bool IsFatal = false;
  StringRef Header;
};

static SmallVector<ConfiguredCheck, 2>
configuredChecksFor(const Library &From, bool IsForLaunch,
                    const AnalysisOptions &Options) {
  SmallVector<ConfiguredCheck, 2> Configured;
  for (const NamedChecks &Entry : Options.FixWith)
    if (Entry.Library == From.Key)
      Configured = {
          {IsForLaunch ? Entry.CheckLaunch : Entry.Check, true, Entry.Header},
          {IsForLaunch ? Entry.ReportLaunch : Entry.Report, false,
           Entry.Header}};
  llvm::erase_if(Configured, [](const ConfiguredCheck &Other) {
    return Other.Name.empty();
  });
  return Configured;
}

ArrayRef<ErrorCheck> FixProposer::checksFor(const FixRequest &Request,
                                            bool IsForLaunch) {
  return Checks.checksAt(
      {Request.At.Loc, Request.At.Body.Function, Request.Lib, IsForLaunch});
}

void FixProposer::addProjectChecks(const FixRequest &Request, bool IsForLaunch,
                                   FixCandidates &Fixes) {
  auto Configured = configuredChecksFor(Request.Lib, IsForLaunch, Unit.Options);
  for (const ErrorCheck *Check : checksThatFit(checksFor(Request, IsForLaunch),
                                               Request.At, Request.Operand)) {
    const ConfiguredCheck *Entry =
        llvm::find_if(Configured, [&](const ConfiguredCheck &Other) {
          return Other.Name == Check->Name;
        });
    bool IsConfigured = Entry != Configured.end();
    if (!Check->NeedsHeader.empty() && !mayIncludeAt(Request.At))
      continue;
    Fix *Added = addCandidate(Check->Name, textOf(*Check, Request, IsForLaunch),
                              IsConfigured  ? CheckSource::Configuration
                              : IsForLaunch ? CheckSource::ProjectLaunchCheck
                                            : CheckSource::ProjectCallCheck,
                              Request, Fixes);
    if (!Added)
      continue;
    Added->IsFatal =
        Check->Behavior.isFatal() || (IsConfigured && Entry->IsFatal);
    Added->NeedsHeader = Check->NeedsHeader;
    Added->IsVouchedFor = Check->IsFrameworks;
    if (IsConfigured)
      continue;
    Added->NeedsStoppingHandler =
        !Check->Behavior.ActsOnFailure && !Check->IsUsedOnStatus;
    if (Added->IsFatal && !Added->NeedsStoppingHandler)
      continue;
    for (const FunctionDecl *Handler : Check->Behavior.Handlers) {
      Added->Handlers.push_back(symbolOf(*Handler));
      if (!llvm::is_contained(Fixes.Handlers, Added->Handlers.back()))
        Fixes.Handlers.push_back(Added->Handlers.back());
    }
  }
}

/// Adds the configured checks that addProjectChecks does not find, because they
/// are not declared yet or could not be interpreted. The configuration is
/// trusted about what they do.
void FixProposer::addConfiguredChecks(const FixRequest &Request,
                                      bool IsForLaunch, FixCandidates &Fixes) {
  ArrayRef<ErrorCheck> Recognised = checksFor(Request, IsForLaunch);
  for (auto [Name, IsFatal, Header] :
       configuredChecksFor(Request.Lib, IsForLaunch, Unit.Options)) {
    if (llvm::is_contained(
            llvm::map_range(Recognised, std::mem_fn(&ErrorCheck::Name)), Name))
      continue;
    std::vector<StringRef> Parts;
    for (StringRef Part : llvm::split(Name, "::"))
      llvm::append_values(Parts, "::", Part);
    bool IsMacro = Checks.isMacroAt(Name, Request.At.Loc);
    bool IsFunction = !IsMacro && !lookUp(TokenSpellings(Parts).drop_front(),
                                          Request.At.Body.Function)
                                       .empty();
    bool NeedsHeader = !IsMacro && !IsFunction;
    if (NeedsHeader && (Header.empty() || !mayIncludeAt(Request.At)))
      continue;
    ErrorCheck Assumed{
        Name.str(),
        {IsFunction ? StatementShape::Expression : StatementShape::Block}};
    if (Fix *Added = addCandidate(Name, textOf(Assumed, Request, IsForLaunch),
                                  CheckSource::Configuration, Request, Fixes)) {
      Added->IsFatal = IsFatal;
      Added->NeedsHeader = NeedsHeader ? Header.str() : "";
      Added->IsVouchedFor = isIncludeSpelling(Header);
    }
  }
}

void FixProposer::addRuntimeChecks(const FixRequest &Request,
                                   FixCandidates &Fixes) {
  bool NeedsHeader = !Checks.isMacroAt("CUTIDY_CHECK", Request.At.Loc);
  Fixes.WhyNone = whyNoRuntimeCheckAt(Request.At);
  if (!Fixes.WhyNone.empty())
    return;
  for (bool IsFatal : {true, false}) {
    std::string Name = IsFatal ? "CUTIDY_CHECK" : "CUTIDY_REPORT";
    if (Request.Stream)
      Name += "_LAUNCH";
    if (Fix *Added =
            addCandidate(Name, {Name + "(" + Request.Stream.value_or(""), ")"},
                         CheckSource::RuntimeHeader, Request, Fixes)) {
      Added->IsFatal = IsFatal;
      Added->NeedsRuntimeHeader = NeedsHeader;
    }
  }
}

FixCandidates FixProposer::propose(const FixRequest &Request) {
  FixCandidates Fixes;
  Fixes.MustBeNonFatal =
      NonFatal.mustBeNonFatal(Request.At.Node, Request.At.Body);
  for (bool IsForLaunch : {true, false})
    if (Request.Stream || !IsForLaunch) {
      addConfiguredChecks(Request, IsForLaunch, Fixes);
      addProjectChecks(Request, IsForLaunch, Fixes);
    }
  if (Request.Lib.isConfigured() || Request.Lib.IsStruct)
    Fixes.WhyNone = "the project has no check that fits this status here";
  else
    addRuntimeChecks(Request, Fixes);

  if (!Fixes.Candidates.empty())
    Fixes.WhyNone.clear();
  else if (Fixes.WhyNone.empty())
    Fixes.WhyNone = "a preprocessor directive splits the statement";
  return Fixes;
}

} // namespace cutidy
