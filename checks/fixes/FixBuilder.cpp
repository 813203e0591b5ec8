// The fixes for discarded calls and unchecked launches.
#include "checks/fixes/FixBuilder.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Macros.h"
#include "checks/fixes/FixPreconditions.h"
#include "checks/fixes/FixProposer.h"

using namespace clang;

namespace cutidy {

FixBuilder::FixBuilder(const UnitAnalysis &Analysis, ErrorCheckIndex &Checks)
    : Analysis(Analysis), Checks(Checks) {}

FixBuilder::~FixBuilder() = default;

FixProposer &FixBuilder::proposer() {
  if (!Proposer)
    Proposer = std::make_unique<FixProposer>(Analysis, Checks);
  return *Proposer;
}

/// Whether an expression without a value can take the place of the call: in the
/// header of a `for`, or beside a comma.
static bool mayBecomeVoid(const Stmt &Call, const ParentMap &Parents) {
  const Stmt &Whole = withWrappers(Call, Parents);
  const Stmt *Parent = Parents.getParent(&Whole);
  if (!Parent)
    return false;
  if (const auto *Comma = dyn_cast<BinaryOperator>(Parent);
      Comma && Comma->isCommaOp())
    return Comma->getLHS() == &Whole || mayBecomeVoid(*Comma, Parents);
  return !isa<Expr>(Parent);
}

/// Whether the call is the argument of a macro that does other work beside it,
/// as a timer does, and that is not defined under an #if. A macro under an #if
/// may be a check in another build, and would there get a void expression.
static bool isRunByPlainMacro(const EditSite &At) {
  const UnitContext &Unit = At.Body.Unit;
  auto Steps = macrosReceiving(At.Node.getEndLoc(), Unit.AST);
  if (Steps.size() != 1)
    return false;
  StringRef Name = Steps.front().Macro;
  const MacroInfo *Macro =
      Unit.PP.getMacroDefinitionAtLoc(Unit.PP.getIdentifierInfo(Name), At.Loc)
          .getMacroInfo();
  if (!Macro || llvm::none_of(Macro->tokens(), [&](const Token &Tok) {
        return Tok.is(tok::identifier) &&
               Macro->getParameterNum(Tok.getIdentifierInfo()) < 0;
      }))
    return false;
  auto [Id, Offset] = Unit.SM.getDecomposedLoc(Macro->getDefinitionLoc());
  return !Unit.textOf(Id).directives().isConditional(Offset);
}

FixCandidates FixBuilder::checkCall(const StatusCall &Call,
                                    const FunctionBody &Body) {
  std::optional<EditSite> At = editSiteOf(*Call.Call, Body);
  for (StringRef Why : {whyNoFixAt(At), whyNoFixFor(Call, Analysis)})
    if (!Why.empty())
      return {.WhyNone = Why.str()};
  if (Call.Use.Kind != UseKind::Discarded)
    return {.WhyNone = "the function that is given the status has to read it"};
  if (At->Parent == ParentKind::None) {
    if (Call.Call->getEndLoc().isMacroID() && !isRunByPlainMacro(*At))
      return {.WhyNone = "the macro that is given the call has to check it"};
    if (!mayBecomeVoid(*Call.Call, Body.parents()))
      return {.WhyNone = "the call is part of a larger expression"};
  }

  bool IsWholeStatement = At->Statement.Begin == At->Bytes.Begin;
  auto Wrap = [&](const CheckText &Check) {
    return IsWholeStatement || Check.Form == StatementShape::Expression
               ? withBraces(*At, Check.Form,
                            surround(*At, Check.Before, Check.After))
               : Edits();
  };
  FixCandidates Fixes = proposer().propose(
      {*At, *Call.Lib, operandAt(*At), "wrap the call in",
       calleeName(*Call.Call, Analysis.Unit.AST) + " failed", Wrap});
  Fixes.MustBeNonFatal |= Call.CalleeRole == Role::LeavesLog;
  return Fixes;
}

/// Returns the text of the launch's stream argument. Returns "" for the default
/// stream, or if it is not safe to evaluate the text a second time.
static std::string streamOf(const EditSite &Launch) {
  const auto *Resolved = dyn_cast<CUDAKernelCallExpr>(&Launch.Node);
  const CallExpr *Config = Resolved ? Resolved->getConfig() : nullptr;
  if (!Config || Config->getNumArgs() < 4 ||
      isa<CXXDefaultArgExpr>(Config->getArg(3)))
    return "";
  std::optional<EditSite> Stream = editSiteOf(*Config->getArg(3), Launch.Body);
  if (!Stream || &Stream->File != &Launch.File)
    return "";
  // Side effects are found from the tokens and not from the AST, so that a
  // template and its instantiations agree.
  for (const Lexeme &Tok : Launch.File.tokensIn(Launch.Bytes))
    if (llvm::is_contained({tok::plusplus, tok::minusminus, tok::equal,
                            tok::plusequal, tok::minusequal},
                           Tok.Kind))
      return "";
  ArrayRef<Lexeme> Tokens = Launch.File.tokensIn(Stream->Bytes);
  StringRef Text = Launch.File.textOf(Stream->Bytes);
  bool IsPlain = llvm::all_of(Tokens, [](const Lexeme &Tok) {
    return llvm::is_contained({tok::raw_identifier, tok::numeric_constant,
                               tok::period, tok::arrow, tok::l_square,
                               tok::r_square, tok::percent, tok::star},
                              Tok.Kind);
  });
  return IsPlain && !Text.contains('\n') &&
                 !llvm::is_contained({"0", "NULL", "nullptr"}, Text)
             ? Text.str()
             : "";
}

FixCandidates FixBuilder::checkLaunch(const Expr &Launch,
                                      const FunctionBody &Body) {
  std::optional<EditSite> At = editSiteOf(Launch, Body);
  if (StringRef Why = whyNoFixAt(At); !Why.empty())
    return {.WhyNone = Why.str()};
  if (At->Parent == ParentKind::None)
    return {.WhyNone = "the launch is no statement of its own"};
  auto Append = [&](const CheckText &Check) {
    return insertAfter(*At, Check.around("") + ";");
  };
  return proposer().propose(
      {*At,
       Body.Unit.Gpu.Runtime,
       {},
       "check the launch with",
       calleeName(Launch, Analysis.Unit.AST) + " launch failed",
       Append,
       streamOf(*At)});
}

FixCandidates FixBuilder::checkLegacyCall(const Expr &Call,
                                          const FunctionBody &Body) {
  StatusUse Use = useOf(Call, Body.parents());
  std::optional<EditSite> At =
      editSiteOf(Use.Kind == UseKind::Stored ? *Use.User : Call, Body);
  if (StringRef Why = whyNoFixAt(At); !Why.empty())
    return {.WhyNone = Why.str()};
  if (At->Parent == ParentKind::None)
    return {.WhyNone = "the call is part of a larger expression"};
  std::string GetError = (legacyApi().GetError + "()").str();
  auto Append = [&](const CheckText &Check) {
    return insertAfter(*At, Check.around(GetError) + ";");
  };
  return proposer().propose({*At,
                             legacyApi().Lib,
                             {},
                             "check " + GetError + " with",
                             calleeName(Call, Analysis.Unit.AST) + " failed",
                             Append});
}

} // namespace cutidy
