#include "checks/fixes/ConfiguredChecks.h"
#include "checks/analysis/errorchecks/NameLookup.h"
#include "checks/fixes/IncludeInsertion.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cutidy {

ConfiguredChecks::ConfiguredChecks(const FixRequest &Request)
    : Request(Request) {
  for (const NamedChecks &Entry : Request.At.Body.Unit.Options.FixWith)
    // A library's own entry comes before that of the library that it mirrors.
    if (Request.Lib.answersTo(Entry.Library) &&
        Named.Library != Request.Lib.Key)
      Named = Entry;
}

std::array<StringRef, 2> ConfiguredChecks::names(bool IsForLaunch) const {
  return {IsForLaunch ? Named.CheckLaunch : Named.Check,
          IsForLaunch ? Named.ReportLaunch : Named.Report};
}

std::optional<ErrorCheck>
ConfiguredChecks::assume(StringRef Name, bool IsForLaunch,
                         const CheckClassifier &Classifier) const {
  const EditSite &At = Request.At;
  std::vector<StringRef> Parts;
  for (StringRef Part : llvm::split(Name, "::"))
    llvm::append_values(Parts, "::", Part);
  bool IsMacro = Classifier.macroAt(Name, At.Loc);
  bool IsFunction =
      !IsMacro &&
      llvm::any_of(lookUp(TokenSpellings(Parts).drop_front(), At.Body.Function),
                   [](const NamedDecl *Found) { return !Found->isImplicit(); });
  bool IsDeclared = IsMacro || IsFunction;
  if (!IsDeclared && Named.Header.empty() && !At.Body.Unit.Parse.LacksAHeader)
    return std::nullopt;
  bool IsVouchedFor =
      !IsDeclared && (Named.Header.empty() || isIncludeSpelling(Named.Header));
  bool IsIncluded = llvm::any_of(
      At.File.directives().in({0, At.Bytes.Begin}), [&](const Directive &Line) {
        return Line.Kind == Directive::Include &&
               Line.firstOperand() == Named.Header &&
               !At.File.directives().isConditional(Line.Begin);
      });
  return ErrorCheck{
      .Form = CheckForm::ofName(Name, IsForLaunch),
      .Behavior = {.Form = IsFunction ? StatementShape::Expression
                                      : StatementShape::Block,
                   .ActsOnFailure = true},
      .Origin = IsVouchedFor ? ErrorCheck::Table : ErrorCheck::Definition,
      .NeedsHeader = IsDeclared || IsIncluded ? "" : Named.Header};
}

void ConfiguredChecks::mark(Fix &Candidate, bool IsForLaunch) const {
  auto [Fatal, NonFatal] = names(IsForLaunch);
  if (Candidate.CheckName != Fatal && Candidate.CheckName != NonFatal)
    return;
  Reaction OnFailure;
  if (Candidate.CheckName == Fatal)
    OnFailure = Candidate.Effects.OnFailure.isFatal()
                    ? Candidate.Effects.OnFailure
                    : Reaction::unknownStop();
  Candidate.Source = CheckSource::Configuration;
  Candidate.Effects = {.OnFailure = OnFailure,
                       .ReadsLastError = Candidate.Effects.ReadsLastError,
                       .IsQuietAtExit = true};
  Candidate.Usage.NeedsPrecedent.clear();
  Candidate.Usage.NeedsNeighbour = false;
}

void ConfiguredChecks::dropRivals(FixCandidates &Fixes) const {
  if (!Named.Library.empty())
    Fixes.Blanks.clear();
  for (auto [Index, ForCall] : llvm::enumerate(names(/*IsForLaunch=*/false))) {
    bool IsFatal = Index == 0;
    StringRef ForLaunch = names(/*IsForLaunch=*/true)[Index];
    StringRef Name = Request.Stream && !ForLaunch.empty() ? ForLaunch : ForCall;
    if (Name.empty())
      continue;
    llvm::erase_if(Fixes.Candidates, [&](const Fix &Candidate) {
      return Candidate.Effects.OnFailure.isFatal() == IsFatal &&
             Candidate.CheckName != Name;
    });
    if (llvm::any_of(Fixes.Candidates, [&](const Fix &Candidate) {
          return Candidate.CheckName == Name;
        }))
      continue;
    Fixes.LacksNamedCheck |= IsFatal;
    Fixes.WhyNone =
        ("'" + Name + "', which fix-with names, does not fit here").str();
  }
}

} // namespace cutidy
