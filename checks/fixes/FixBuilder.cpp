// The fixes for discarded calls and unchecked launches.
#include "checks/fixes/FixBuilder.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Effects.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/Macros.h"
#include "checks/analysis/NextStatement.h"
#include "checks/analysis/errorchecks/BrokenChecks.h"
#include "checks/fixes/EmptyGrids.h"
#include "checks/fixes/FixPreconditions.h"
#include "checks/fixes/FixProposer.h"
#include "checks/fixes/Releases.h"
#include "checks/platform/Functions.h"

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
      Unit.macroAt(*Unit.PP.getIdentifierInfo(Name), At.Loc);
  if (!Macro || llvm::none_of(Macro->tokens(), [&](const Token &Tok) {
        return Tok.is(tok::identifier) &&
               Macro->getParameterNum(Tok.getIdentifierInfo()) < 0;
      }))
    return false;
  return !Unit.isConditional(*Macro);
}

const Stmt &FixBuilder::endOfRun(const Stmt &Call, const FunctionBody &Body) {
  SmallVector<const Stmt *> Run = {&Call};
  while (!EndsOfRuns.contains(Run.back())) {
    ArrayRef<Stmt *> Next = nextStatements(*Run.back(), Body);
    const StatusCall *Following =
        Next.size() == 1 ? Body.statusCallAt(Next.front()) : nullptr;
    std::optional<EditSite> At =
        Following ? editSiteOf(*Next.front(), Body) : std::nullopt;
    if (!At || !setsLastError(*Following, Body.Unit) ||
        overwritesLastError(*Following->Call, Body) ||
        constraintsOf(*Following) ||
        Body.parents().getParent(Next.front()) !=
            Body.parents().getParent(&Call) ||
        !At->File.directives()
             .in({At->File.codeBefore(At->Bytes.Begin).End, At->Bytes.Begin})
             .empty())
      break;
    Run.push_back(Next.front());
  }
  const Stmt *End = EndsOfRuns.lookup_or(Run.back(), Run.back());
  for (const Stmt *S : Run)
    EndsOfRuns[S] = End;
  return *End;
}

bool FixBuilder::mayUseStream(const Expr &Call, const EditSite &At) {
  if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(&Call);
      Launch && Launch->getConfig())
    return mayUseStream(*Launch->getConfig(), At);
  if (!isa<CallExpr>(Call) || Call.isTypeDependent()) {
    // The arguments are not known, but a file with streams shows that.
    auto [Entry, IsNew] = MentionsStreams.try_emplace(&At.File);
    if (IsNew)
      Entry->second = mentionsStreams(At.File.Text);
    return Entry->second;
  }
  return llvm::any_of(argumentsOf(Call), [&](const Expr *Argument) {
    const auto *Default = dyn_cast<CXXDefaultArgExpr>(Argument);
    const Expr *Value = Default ? Default->getExpr() : Argument;
    return StringRef(Value->getType().getCanonicalType().getAsString())
               .contains_insensitive("stream") &&
           constantOf(*Value->IgnoreParenCasts(), Analysis.Unit.AST) != 0;
  });
}

/// \p Body must have a release.
SourceLocation FixBuilder::lastReleaseIn(const FunctionBody &Body) {
  auto [Entry, IsNew] = LastReleases.try_emplace(&Body);
  if (IsNew)
    for (const StatusCall &Call : Body.StatusCalls)
      if (isRelease(Call, Body.Unit))
        Entry->second = Call.Call->getBeginLoc();
  return Entry->second;
}

/// Whether a wait after a call of \p Callee may create a context that the
/// program does not want.
static bool needsNoContext(const FunctionDecl *Callee) {
  return managesDevices(plainNameOf(Callee)) && !waitsForAllWork(Callee);
}

FixCandidates FixBuilder::wrapCall(const StatusCall &Call, const EditSite &At) {
  // One check of the last error serves a whole run of calls.
  std::optional<EditSite> Last =
      At.Parent != ParentKind::None && setsLastError(Call, Analysis.Unit)
          ? editSiteOf(endOfRun(*Call.Call, At.Body), At.Body)
          : std::nullopt;
  auto Wrap = [&](const CheckText &Check) { return wrap(At, Check); };
  FixCandidates Fixes = proposer().propose(
      {.At = At,
       .Lib = *Call.Lib,
       .Operand = operandAt(At),
       .Verb = "wrap the call in",
       .Callee = calleeName(*Call.Call, Analysis.Unit.AST),
       .Write = Wrap,
       .LastErrorSite = Last ? &*Last : nullptr,
       .Constraints = constraintsOf(Call),
       .MayWait = Call.Lib->isRuntime() && !mayUseStream(*Call.Call, At) &&
                  !needsNoContext(Call.Callee)});
  Fixes.PrecedesRelease = Last && isRelease(Call, Analysis.Unit) &&
                          Analysis.Unit.SM.isBeforeInTranslationUnit(
                              Last->Node.getBeginLoc(), lastReleaseIn(At.Body));
  return Fixes;
}

FixCandidates FixBuilder::checkCall(const StatusCall &Call,
                                    const FunctionBody &Body) {
  if (StringRef Why = whyNoFixFor(Call, Analysis); !Why.empty())
    return {.WhyNone = Why.str()};
  if (Call.Use.Kind != UseKind::Discarded)
    return mendCheckFunction(Call.Use.Parameter == 0 ? Call.Use.Receiver
                                                     : nullptr);
  if (StringRef Why = whyReleaseFails(Call, Body); !Why.empty())
    return {.WhyNone = Why.str()};
  std::optional<EditSite> At = editSiteOf(*Call.Call, Body);
  if (!At || (At->Parent == ParentKind::None &&
              Call.Call->getEndLoc().isMacroID() && !isRunByPlainMacro(*At)))
    return checkCallInMacro(Call, Body);
  if (StringRef Why = whyNoFixAt(At); !Why.empty())
    return {.WhyNone = Why.str()};
  if (At->Parent == ParentKind::None &&
      !mayBecomeVoid(*Call.Call, Body.parents()))
    return {.WhyNone = "the call is part of a larger expression"};
  return wrapCall(Call, *At);
}

/// Whether evaluating \p Value can do nothing but read variables.
static bool onlyReads(const Expr &Value, const ASTContext &AST) {
  return llvm::none_of(evaluatedStatements(Value, AST), [](const Stmt *S) {
    const auto *Unary = dyn_cast<UnaryOperator>(S);
    const auto *Binary = dyn_cast<BinaryOperator>(S);
    return isa<CallExpr, RecoveryExpr, StmtExpr>(S) ||
           (Unary && Unary->isIncrementDecrementOp()) ||
           (Binary && Binary->isAssignmentOp());
  });
}

/// Returns the text of the launch's stream argument. Returns "" for the default
/// stream, or if a second evaluation could do harm or give another stream.
static std::string streamOf(const Expr &Launch, const EditSite &At) {
  const ASTContext &AST = At.Body.Unit.AST;
  const auto *Resolved = dyn_cast<CUDAKernelCallExpr>(&Launch);
  const CallExpr *Config = Resolved ? Resolved->getConfig() : nullptr;
  if (!Config || Config->getNumArgs() < 4 ||
      isa<CXXDefaultArgExpr>(Config->getArg(3)))
    return "";
  const Expr &Stream = *Config->getArg(3);
  std::optional<EditSite> Written = editSiteOf(Stream, At.Body);
  if (!Written || &Written->File != &At.File || !onlyReads(Stream, AST))
    return "";
  // No call can change a local variable that it is not given.
  const VarDecl *Local = localNamedBy(Stream);
  auto MayChangeStream = [&](const Expr *Argument) {
    return !onlyReads(*Argument, AST) &&
           (!Local || mentions(*Argument, *Local, AST));
  };
  StringRef Text = At.File.textOf(Written->Bytes);
  return llvm::any_of(Resolved->arguments(), MayChangeStream) ||
                 llvm::any_of(Config->arguments(), MayChangeStream) ||
                 Text.contains('\n') ||
                 llvm::is_contained({"0", "NULL", "nullptr"}, Text)
             ? ""
             : Text.str();
}

/// Returns the function to which a later statement gives the error of \p
/// Launch, on every path and in every build. Returns null if there is none.
static const FunctionDecl *checkFunctionAfter(const Expr &Launch,
                                              const FunctionBody &Body) {
  auto Intervenes = [&](const Stmt *S) {
    const StatusCall *Call = Body.statusCallAt(S);
    return isa<ReturnStmt, GotoStmt, BreakStmt, ContinueStmt, CXXThrowExpr>(
               S) ||
           (Call && Call->readsLastError()) || overwritesLastError(*S, Body);
  };
  constexpr int MaxStatements = 32;
  const Stmt *Last = &Launch;
  for (int Passed = 0; Passed < MaxStatements; ++Passed) {
    ArrayRef<Stmt *> Next = nextStatements(*Last, Body);
    if (Next.empty())
      break;
    Last = Next.front();
    const auto *Value = dyn_cast<Expr>(Last);
    if (const auto *Call =
            Value ? dyn_cast<CallExpr>(Value->IgnoreImplicit()) : nullptr;
        Call && Call->getNumArgs() && isLastError(*Call->getArg(0)))
      return OtherBuilds(Launch.getBeginLoc(), Body.Unit)
                     .allCompile(Call->getBeginLoc())
                 ? Call->getDirectCallee()
                 : nullptr;
    if (!isLaunch(*Last, Body.Unit.AST) &&
        llvm::any_of(evaluatedStatements(*Last, Body.Unit.AST), Intervenes))
      break;
  }
  return nullptr;
}

FixCandidates FixBuilder::checkLaunchAt(const Expr &Launch,
                                        const EditSite &At) {
  if (At.Parent == ParentKind::None)
    return {.WhyNone = "the launch is no statement of its own"};
  auto Append = [&](const CheckText &Check) {
    return insertAfter(At, Check.statement());
  };
  FixCandidates Fixes = proposer().propose(
      {.At = At,
       .Lib = Analysis.Unit.Gpu.Runtime,
       .Verb = "check the launch with",
       .Callee = calleeName(Launch, Analysis.Unit.AST),
       .Write = Append,
       .Stream = editSiteOf(Launch, At.Body) ? streamOf(Launch, At) : "",
       .MayWait = !mayUseStream(Launch, At)});
  Fixes.MayHaveEmptyGrid = mayHaveEmptyGrid(Launch, At.Body);
  return Fixes;
}

FixCandidates FixBuilder::checkLaunch(const Expr &Launch,
                                      const FunctionBody &Body) {
  if (FixCandidates Mend = mendCheckFunction(checkFunctionAfter(Launch, Body));
      Mend.chosen())
    return Mend;
  std::optional<EditSite> At = editSiteOf(Launch, Body);
  if (!At || (At->Parent == ParentKind::None && Launch.getEndLoc().isMacroID()))
    return checkLaunchInMacro(Launch, Body);
  if (StringRef Why = whyNoFixAt(At); !Why.empty())
    return {.WhyNone = Why.str()};
  return checkLaunchAt(Launch, *At);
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
    return insertAfter(*At, Check.statement(GetError));
  };
  return proposer().propose({*At,
                             legacyApi().Lib,
                             {},
                             "check " + GetError + " with",
                             calleeName(Call, Analysis.Unit.AST),
                             Append});
}

} // namespace cutidy
