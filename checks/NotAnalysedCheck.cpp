// Reports a launch or call that a compiler error kept from the analysis, and a
// launch that is checked only if an unresolved name is a check.

#include "checks/Registry.h"
#include "checks/TidyCheck.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Discards.h"
#include "checks/analysis/coverage/ActiveSites.h"
#include "checks/analysis/coverage/ErrorAttribution.h"
#include "checks/analysis/coverage/FallibleCalls.h"
#include "checks/analysis/flow/FactsBuilder.h"
#include "checks/solver/Automata.h"
#include "checks/solver/PathNotes.h"
#include "checks/solver/PathRule.h"
#include "llvm/Support/FormatVariadic.h"

namespace cutidy {
namespace {

/// Advice on how to get a site analysed.
struct Remedy {
  std::string Text;
  /// The earlier error that following the advice would remove, if any.
  const ParseError *Cause = nullptr;
};

Remedy remedyFor(const TokenSite &Site, llvm::StringRef Name,
                 const ErrorAttribution &Errors, const UnitContext &Unit) {
  bool IsLaunch = Site.Chevrons.isValid();
  if (IsLaunch && !Unit.AST.getLangOpts().CUDA)
    return {llvm::formatv("this file is not compiled as {0}: add -- -x {1}",
                          Unit.Gpu.Name, Unit.Gpu.Language.VendorName)};
  const Library *Lib = IsLaunch ? nullptr : libraryByName(Name);
  if (const ParseError *Missing = Errors.missingHeaderFor(Site)) {
    // If the library is installed, the missing header belongs to a related one,
    // as cusparseLt.h does.
    if (Lib && isHeaderOf(*Lib, Missing->MissingHeader) &&
        declaredStatusOf(*Lib, Unit.AST).isNull())
      return {llvm::formatv("install {0}'s headers, or add -- -I DIR for '{1}'",
                            Lib->Title, Missing->MissingHeader),
              Missing};
    return {llvm::formatv("'{0}' was not found: add -- -I DIR for it",
                          Missing->MissingHeader),
            Missing};
  }
  if (const ParseError *Directive = Errors.errorDirectiveBefore(Site))
    return {"an #error came first: add -- -DNAME for what it asks", Directive};
  if (Lib && declaredStatusOf(*Lib, Unit.AST).isNull())
    return {llvm::formatv("no header of {0} is included: add -- -include "
                          "HEADER, or the -D that includes it",
                          Lib->Title)};
  return {"if it builds, give its flags with -p or after --, and its toolkit "
          "with " +
          Unit.Gpu.Installation.PathOption.str()};
}

std::string dependsOn(llvm::StringRef Site, llvm::StringRef Callee,
                      llvm::StringRef Name) {
  return llvm::formatv("whether {0} '{1}' is checked depends on {2}, "
                       "which could not be resolved; add -- -I DIR for its "
                       "header, or name it under launch-checks in .cutidy.yaml",
                       Site, Callee, Name);
}

constexpr llvm::StringLiteral MayRead =
    "this may or may not read the last error";

void reportUndecidedCalls(const FunctionBody &Body, Reporter &Out) {
  for (const StatusCall &Call : Body.StatusCalls)
    if (auto Check = unresolvedCheckOf(Call, Body); Check && !Check->IsKnown)
      if (Finding *Found = Out.report(
              *Call.Call, Body,
              dependsOn("the call to", calleeName(*Call.Call, Body.Unit.AST),
                        ("'" + Check->Name + "'").str())))
        Out.note(*Found, Check->Where, MayRead);
}

class UndecidedLaunchRule : public PathRule {
public:
  UndecidedLaunchRule() : PathRule(possiblyLostErrorAutomaton) {}

  std::optional<NoteList> decide(const ClaimedNode &Origin,
                                 ProgramAnalyses &Analyses) const override {
    // If the error is lost either way, the launch is reported as unchecked.
    if (!acceptedPath(Origin, lostLaunchErrorAutomaton, Analyses).empty())
      return std::nullopt;
    return PathRule::decide(Origin, Analyses);
  }

  void reword(Finding &Found, const ClaimedNode &Origin,
              ProgramAnalyses &Analyses) const override {
    const Program &Code = Analyses.Code;
    unsigned Index = acceptingNode(Origin, firstUndecidedAutomaton, Analyses);
    std::string Name = "a name in a caller";
    if (Index != NoIndex)
      Name = "'" +
             Code.function(Code.node(Index).Function)
                 .Facts->UnresolvedNames[Code.node(Index).Operand] +
             "'";
    Found.Message = dependsOn("the launch of", Found.Callee, Name);
    PathNotes Notes(Code);
    Notes.add(Index, MayRead);
    Found.Notes = Notes.take();
  }
};

class NotAnalysedCheck : public TidyCheck {
  void inspect(const FunctionBody &Body, Reporter &Out) const override {
    // There is nothing to decide for a user who has turned that check off.
    if (llvm::is_contained(Body.Unit.Options.Checks, UncheckedCallName))
      reportUndecidedCalls(Body, Out);
    if (!llvm::is_contained(Body.Unit.Options.Checks, UncheckedLaunchName))
      return;
    for (const clang::Expr *Launch : Body.Launches)
      if (auto Claimed = Out.Facts.claim(Step::Raise, *Launch, Body))
        Out.report(*Launch, Body, "", *Claimed);
  }

  const ClaimRule *rule() const override { return &Rule; }
  UndecidedLaunchRule Rule;
  void finish(Reporter &Out) const override;
  bool needsParseRecord() const override { return true; }
};

} // namespace

void NotAnalysedCheck::finish(Reporter &Out) const {
  const UnitContext &Unit = Out.Analysis.Unit;
  // Only C accepts a call to an unknown function.
  if (Unit.Parse.Errors.empty() && Unit.AST.getLangOpts().CPlusPlus)
    return;
  ErrorAttribution Errors(Unit);
  for (const ActiveSite &Active : activeSitesOf(Unit)) {
    if (Active.IsSeen || (Active.Tokens->IsHandedOn && !Active.IsUndeclared))
      continue;
    const TokenSite &Site = *Active.Tokens;
    llvm::StringRef Name = Site.Name ? Site.Name->getName() : "a kernel";
    const ParseError *Error =
        Active.IsUndeclared ? nullptr : Errors.errorAt(Site);
    Remedy Advice = remedyFor(Site, Name, Errors, Unit);
    Finding *Found = Out.report(
        Site.Callee,
        llvm::formatv(
            "the {0} '{1}' was not analysed ({2}); {3}",
            Site.Chevrons.isValid() ? "launch of" : "call to", Name,
            Error ? Error->Message
                  : ("use of undeclared identifier '" + Name + "'").str(),
            Advice.Text));
    if (!Found)
      continue;
    Found->Callee = Name.str();
    Found->IsAboutUnseenSite = true;
    if (Error && Unit.locate(Error->Where) != Found->Where)
      Out.note(*Found, Error->Where, "the error is here");
    if (Advice.Cause && Advice.Cause != Error)
      Out.note(*Found, Advice.Cause->Where, Advice.Cause->Message);
  }
}

const TidyCheck &notAnalysedCheck() {
  static const NotAnalysedCheck Check;
  return Check;
}

} // namespace cutidy
