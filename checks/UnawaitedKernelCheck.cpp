// Reports a launch after which `main` can return with nothing having waited.

#include "checks/TidyCheck.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/flow/FactsBuilder.h"
#include "checks/solver/Automata.h"
#include "checks/solver/PathNotes.h"
#include "checks/solver/PathRule.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Lex/Lexer.h"

namespace cutidy {
namespace {

PathAutomaton unawaitedAutomaton(const Program &Code, bool UnseenCodeWaits) {
  auto TransitionAt = [&Code, UnseenCodeWaits](const ProgramNode &Node, bool) {
    const LinkedFunction &Function = Code.function(Node.Function);
    // An indirect call may go anywhere, and a parse error may hide a wait.
    if (!Function.Facts || Function.Unit->Coverage.Errors ||
        Node.Kind == Step::Wait || Node.Kind == Step::Undecided ||
        Node.Kind == Step::ThreadEnds ||
        (UnseenCodeWaits && Node.isCall() && Node.Operand == NoIndex))
      return Transition::EndSafely;
    if (Node.returns(ReturnKind::Fails) && Function.Facts->IsMain)
      return Transition::Ignore;
    if (Node.Kind == Step::Return && Function.Facts->IsMain)
      return Function.Unit->Facts.WaitsAtExit ? Transition::EndSafely
                                              : Transition::Accept;
    return Node.Kind == Step::CallFails ? Transition::Ignore
                                        : followSuccess(Node);
  };
  // To look further would have all callers of each launch parsed.
  auto ReturnsTo = [&Code](const ProgramNode &Call) {
    const UnitResult *Unit = Code.function(Call.Function).Unit;
    return Unit && (Unit->Facts.DefinesMain ||
                    Unit == Code.function(Call.Operand).Unit);
  };
  return {.TransitionAt = TransitionAt, .ReturnsTo = ReturnsTo};
}

PathAutomaton surelyUnawaitedAutomaton(ProgramAnalyses &Analyses) {
  return unawaitedAutomaton(Analyses.Code, /*UnseenCodeWaits=*/true);
}

PathAutomaton possiblyUnawaitedAutomaton(ProgramAnalyses &Analyses) {
  return unawaitedAutomaton(Analyses.Code, /*UnseenCodeWaits=*/false);
}

class UnawaitedKernelRule : public PathRule {
public:
  UnawaitedKernelRule() : PathRule(surelyUnawaitedAutomaton) {}

  void addQueries(const ClaimedNode &Origin, bool /*Holds*/,
                  ProgramAnalyses &Analyses,
                  QueryCollector &Queries) const override {
    const PathSummaries &Possible = Analyses.paths(possiblyUnawaitedAutomaton);
    llvm::ArrayRef<unsigned> Copies = Analyses.Code.copiesOf(Origin.Node);
    if (!acceptedPath(Origin, possiblyUnawaitedAutomaton, Analyses).empty())
      Queries.addNamesOnPathsFrom(Possible, Copies);
    else if (llvm::any_of(Copies, [&](unsigned Copy) {
               return Possible.after(Copy).returns();
             }))
      Queries.addProgramsThatCall(Origin.Function);
  }

private:
  NoteList explain(const ClaimedNode &, llvm::ArrayRef<PathSegment> Path,
                   ProgramAnalyses &Analyses) const override {
    PathNotes Notes(Analyses.Code);
    for (const PathSegment &Segment : Path.drop_front())
      Notes.add(Segment.Start, "the kernel may still run after this call");
    if (!Path.back().ReturnState)
      Notes.add(Path.back().Nodes.Last, "'main' returns here");
    return Notes.take();
  }
};

/// Whether \p Launch starts a kernel with an empty body, which cannot fault.
/// This reads the text, since the parser skips the bodies of most kernels.
bool launchesEmptyKernel(const clang::Expr &Launch, const UnitContext &Unit) {
  const auto *Call = llvm::dyn_cast<clang::CUDAKernelCallExpr>(&Launch);
  const clang::FunctionDecl *Kernel = Call ? Call->getDirectCallee() : nullptr;
  Kernel = Kernel ? patternOf(*Kernel)->getDefinition() : nullptr;
  if (!Kernel || !Kernel->getFunctionTypeLoc())
    return false;
  clang::SourceLocation At = Kernel->getFunctionTypeLoc().getRParenLoc();
  for (clang::tok::TokenKind Kind :
       {clang::tok::l_brace, clang::tok::r_brace}) {
    std::optional<clang::Token> Next =
        clang::Lexer::findNextToken(At, Unit.SM, Unit.AST.getLangOpts());
    if (!Next || Next->isNot(Kind))
      return false;
    At = Next->getLocation();
  }
  return true;
}

class UnawaitedKernelCheck : public TidyCheck {
  void inspect(const FunctionBody &Body, Reporter &Out) const override {
    if (Body.Function.isDependentContext())
      return;
    for (const clang::Expr *Launch : Body.Launches)
      if (auto Claimed = Out.Facts.claim(Step::Raise, *Launch, Body);
          Claimed && !launchesEmptyKernel(*Launch, Body.Unit))
        if (Finding *Found = Out.report(
                *Launch, Body,
                "a fault in '" + calleeName(*Launch, Body.Unit.AST) +
                    "' would go unnoticed: the program can end without "
                    "waiting for it",
                *Claimed)) {
          Found->Cause.reset();
          Found->Fixes.WhyNone = "only you know where the program should wait";
        }
  }
  const ClaimRule *rule() const override { return &Rule; }
  llvm::StringRef guideline() const override { return "1.2"; }

  UnawaitedKernelRule Rule;
};

} // namespace

const TidyCheck &unawaitedKernelCheck() {
  static const UnawaitedKernelCheck Check;
  return Check;
}

} // namespace cutidy
