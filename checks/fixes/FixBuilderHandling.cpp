// The fixes for a failure that is tested, and then dealt with wrongly.

#include "checks/analysis/Calls.h"
#include "checks/analysis/errorchecks/BrokenChecks.h"
#include "checks/fixes/FixBuilder.h"
#include "checks/fixes/FixPreconditions.h"
#include "checks/fixes/FixProposer.h"
#include "checks/fixes/StatementEdits.h"

using namespace clang;

namespace cutidy {

FixCandidates
FixBuilder::clearToleratedError(const std::optional<FailureBranch> &Branch,
                                const FunctionBody &Body) {
  const Platform &Gpu = Body.Unit.Gpu;
  std::string Call = (Gpu.GetLastError + "()").str();
  FixCandidates NoFix = {.WhyNone =
                             "only you know which failures to tolerate; call " +
                             Call + " after those"};
  const Stmt *Side = Branch ? Branch->side(/*Failed=*/true) : nullptr;
  if (!Side || (isa<CompoundStmt>(Side) && Side->getBeginLoc().isMacroID()) ||
      Branch->If->getIfLoc().isMacroID())
    return NoFix;
  // A project that names the runtime's functions in its own way may be built
  // for another platform too.
  std::optional<EditSite> Failed = editSiteOf(*Branch->Call->Call, Body);
  if (!Failed ||
      !Failed->File.textOf(Failed->Bytes).starts_with(Gpu.Runtime.Prefix))
    return NoFix;

  const auto *Block = dyn_cast<CompoundStmt>(Side);
  std::optional<EditSite> At = editSiteOf(*Side, Body);
  if (!At && !Block)
    At.emplace(editSiteOfMacroUse(*Side, Body));
  if (StringRef Why = whyNoFixAt(At); !Why.empty())
    return {.WhyNone = Why.str()};
  // Only some platforms' compilers warn of a dropped status.
  const auto *Resolved = dyn_cast<CallExpr>(Branch->Call->Call);
  std::string Clear =
      (Resolved && Resolved->hasUnusedResultAttr(Body.Unit.AST) ? "(void)"
                                                                : "") +
      Call + "; // clear the tolerated error";
  Edits Change =
      Block ? insertAtStartOfBlock(*At, Clear) : insertBefore(*At, Clear);
  if (Change.empty())
    return NoFix;
  return {.Candidates = {{.Description = "clear it with " + Call,
                          .Edits = std::move(Change),
                          .Mends = Body.Unit.locate(At->Loc)}}};
}

FixCandidates FixBuilder::mendCheckFunction(const FunctionDecl *Check) {
  const UnitContext &Unit = Analysis.Unit;
  FixCandidates NoFix = {
      .WhyNone = "the function that is given the status has to read it"};
  const BinaryOperator *Overwrite =
      Check ? overwritingWaitIn(*Check, Unit) : nullptr;
  const FunctionBody *Body = Overwrite ? Analysis.bodyOf(*Check) : nullptr;
  std::optional<EditSite> At =
      Body ? editSiteOf(*Overwrite, *Body) : std::nullopt;
  if (!At || At->Parent != ParentKind::Block)
    return NoFix;
  std::string Condition = (Body->Function.getParamDecl(0)->getName() +
                           " == " + Unit.Gpu.Runtime.Success)
                              .str();
  Location Where = Unit.locate(Overwrite->getBeginLoc());
  return {.Candidates = {
              {.Description = "in '" + Check->getNameAsString() +
                              "', keep the failure that it is given",
               .Edits = putUnderIf(*At, Condition, LocalStyle::indentStep(*At)),
               .MacroFile = Where.File,
               .CheckName = Check->getNameAsString(),
               .Source = CheckSource::ProjectCallCheck,
               .Mends = Where}}};
}

FixCandidates FixBuilder::useNonFatalCheck(const StatusCall &Call,
                                           const FunctionBody &Body) {
  FixCandidates NoFix = {.WhyNone = "the check is more than a name around it"};
  std::optional<EditSite> Inner = editSiteOf(*Call.Call, Body);
  if (!Inner)
    return NoFix;
  const SourceText &File = Inner->File;
  Lexeme Open = File.codeBefore(Inner->Bytes.Begin);
  Lexeme Name = File.codeBefore(Open.Begin);
  Lexeme Close = File.codeFrom(Inner->Bytes.End);
  const Stmt *Outer = Body.parents().getParentIgnoreParenImpCasts(
      const_cast<Expr *>(Call.Call));
  std::optional<EditSite> At = Call.Call->getEndLoc().isMacroID()
                                   ? editSiteOfMacroAround(*Call.Call, Body)
                                   : editSiteOf(*Outer, Body);
  if (!At || &At->File != &File || At->Parent == ParentKind::None ||
      Open.Kind != tok::l_paren || At->Bytes.Begin != Name.Begin ||
      At->Bytes.End != Close.End || !File.directives().in(At->Bytes).empty())
    return NoFix;
  for (StringRef Why : {whyNoFixAt(At), whyNoFixFor(Call, Analysis)})
    if (!Why.empty())
      return {.WhyNone = Why.str()};
  auto Replace = [&](const CheckText &Check) {
    return replaceAround(*At, Inner->Bytes, Check);
  };
  return proposer().propose(
      {.At = *At,
       .Lib = *Call.Lib,
       .Operand = operandAt(*Inner),
       .Verb = "replace the check with",
       .Callee = calleeName(*Call.Call, Analysis.Unit.AST),
       .Write = Replace,
       .Constraints = Teardown});
}

} // namespace cutidy
