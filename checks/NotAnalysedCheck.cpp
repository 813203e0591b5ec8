// Reports a launch or call that a compiler error kept from the analysis.

#include "checks/TidyCheck.h"
#include "checks/analysis/coverage/ActiveSites.h"
#include "checks/analysis/coverage/ErrorAttribution.h"
#include "checks/analysis/coverage/FallibleCalls.h"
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
          "with --cuda-path"};
}

class NotAnalysedCheck : public TidyCheck {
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
    if (Active.IsSeen)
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
