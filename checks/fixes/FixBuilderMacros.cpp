// The fixes for code that one of the project's macros has written.
#include "checks/analysis/Expressions.h"
#include "checks/fixes/FixBuilder.h"
#include "checks/fixes/FixPreconditions.h"
#include "checks/fixes/FixProposer.h"
#include "checks/fixes/MacroEdits.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cutidy {

/// Whether each macro that leads from \p Use to \p Node means the like in every
/// build. If one is plain C++ elsewhere, a check at the use would not compile.
static bool isAlikeInAllBuilds(const Stmt &Node, const EditSite &Use) {
  const UnitContext &Unit = Use.Body.Unit;
  const SourceManager &SM = Unit.SM;
  OtherBuilds Builds(Use.Loc, Unit);
  for (SourceLocation Loc = Node.getEndLoc(); Loc.isMacroID();
       Loc = SM.getImmediateMacroCallerLoc(Loc)) {
    std::optional<MacroSite> Site =
        SM.isMacroBodyExpansion(Loc) ? macroSiteOf(Loc, Unit) : std::nullopt;
    if (Site &&
        (Builds.mayReplaceFileOf(Site->Macro->getDefinitionLoc()) ||
         llvm::any_of(Builds.otherDefinitions(*Site->Name, *Site->Macro),
                      [&](const MacroText &Other) {
                        return Other.Body.size() != Site->Macro->getNumTokens();
                      })))
      return false;
  }
  return true;
}

/// Whether \p Node is a statement, so that any check can take its place.
static bool isStatement(const Stmt &Node, const ParentMap &Parents) {
  const Stmt &Whole = withWrappers(Node, Parents);
  const Stmt *Parent = Parents.getParent(&Whole);
  const auto *Loop = dyn_cast_or_null<ForStmt>(Parent);
  return Parent && !isa<Expr>(Parent) && (!Loop || Loop->getBody() == &Whole);
}

static std::string verbFor(const MacroSite &Site, StringRef Action) {
  return ("in the macro '" + Site.Name->getName() + "', " + Action).str();
}

FixCandidates FixBuilder::checkCallInMacro(const StatusCall &Call,
                                           const FunctionBody &Body) {
  const UnitContext &Unit = Analysis.Unit;
  EditSite Use = editSiteOfMacroUse(*Call.Call, Body);
  if (StringRef Why = whyNoFixAt(Use); !Why.empty())
    return {.WhyNone = Why.str()};
  std::optional<MacroSite> Site =
      macroSiteOf(Call.Call->getSourceRange(), Unit);
  if (!Site)
    return {.WhyNone = "it is written in a macro that is not the project's"};
  if (std::optional<EditSite> Alias = editSiteOfAlias(*Call.Call, Body);
      Alias && Alias->Parent != ParentKind::None && !Site->isParameter() &&
      isAlikeInAllBuilds(*Call.Call, *Alias))
    return wrapCall(Call, *Alias);

  // A macro that checks only in some builds leaves the others out on purpose.
  if (OtherBuilds Builds(Use.Loc, Unit);
      Site->isParameter() &&
      (!Builds.otherDefinitions(*Site->Name, *Site->Macro).empty() ||
       Unit.isConditional(*Site->Macro)))
    return {.WhyNone = "the macro that is given the call has to check it"};
  auto Wrap = [&](const CheckText &Check) {
    return isStatement(*Call.Call, Body.parents())
               ? wrapInMacro(*Site, Check, Unit)
               : Edits();
  };
  CheckOperand Operand = operandAt(Use);
  int Depth = 0;
  for (const Token &Tok : Site->Tokens) {
    Depth += Tok.is(tok::l_paren) - Tok.is(tok::r_paren);
    Operand.HasBareComma |= Depth == 0 && Tok.is(tok::comma);
  }
  FixCandidates Fixes =
      proposer().propose({.At = Use,
                          .Lib = *Call.Lib,
                          .Operand = Operand,
                          .Verb = verbFor(*Site, "wrap the call in"),
                          .Callee = Site->Name->getName().str(),
                          .Write = Wrap,
                          .Mends = Site->Macro,
                          .Constraints = constraintsOf(Call)});
  if (Fixes.Candidates.empty())
    Fixes.WhyNone =
        "no check fits into the macro '" + Site->Name->getName().str() + "'";
  return Fixes;
}

FixCandidates FixBuilder::checkLaunchInMacro(const Expr &Launch,
                                             const FunctionBody &Body) {
  const UnitContext &Unit = Analysis.Unit;
  EditSite Use = editSiteOfMacroUse(Launch, Body);
  if (StringRef Why = whyNoFixAt(Use); !Why.empty())
    return {.WhyNone = Why.str()};
  FixCandidates AtUse =
      isAlikeInAllBuilds(Launch, Use)
          ? checkLaunchAt(Launch, Use)
          : FixCandidates{.WhyNone =
                              "the macro may launch nothing in another build"};
  std::optional<MacroSite> Site = macroSiteOf(Launch.getSourceRange(), Unit);
  if (!Site || Site->isParameter())
    return AtUse;
  auto Append = [&](const CheckText &Check) {
    return insertInMacro(*Site, Check.statement(), Unit);
  };
  FixCandidates Fixes =
      proposer().propose({.At = Use,
                          .Lib = Unit.Gpu.Runtime,
                          .Verb = verbFor(*Site, "check the launch with"),
                          .Callee = Site->Name->getName().str(),
                          .Write = Append,
                          .Stream = "",
                          .Mends = Site->Macro});
  // The uses are fixed one by one if they do not agree on the definition.
  llvm::append_range(Fixes.Candidates, AtUse.Candidates);
  Fixes.WhyNone = Fixes.Candidates.empty() ? AtUse.WhyNone : "";
  return Fixes;
}

FixCandidates FixBuilder::evaluateOnce(const StatusCall &Call,
                                       const MacroSite &Site) {
  const UnitContext &Unit = Analysis.Unit;
  FixCandidates Fixes;
  // Other uses of the macro may be for other libraries, or in C. No argument
  // may use the variable's name, and another unit may have a name that this
  // lacks.
  for (StringRef Type : {StringRef("auto"), Call.Lib->Type})
    for (StringRef Name : {"status_", "check_status_", "macro_check_status_"})
      if (Edits Change =
              cutidy::evaluateOnce(Site, ("const " + Type).str(), Name, Unit);
          !Change.empty() &&
          Unit.AST.Idents.find(Name) == Unit.AST.Idents.end() &&
          (Type != "auto" || Unit.AST.getLangOpts().CPlusPlus11))
        Fixes.Candidates.push_back(
            {.Description = verbFor(Site, "keep the status in a variable"),
             .Edits = std::move(Change),
             .MacroFile = Unit.locate(Site.Macro->getDefinitionLoc()).File,
             .CheckName = Site.Name->getName().str(),
             .Source = CheckSource::ProjectCallCheck});
  if (Fixes.Candidates.empty())
    Fixes.WhyNone = "the macro has to keep the status in a variable";
  return Fixes;
}

} // namespace cutidy
