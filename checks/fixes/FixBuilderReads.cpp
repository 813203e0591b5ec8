// The fixes for a status that is stored but unread, is only asserted, or is
// fetched after it has been cleared.
#include "checks/analysis/Calls.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/Macros.h"
#include "checks/fixes/FixBuilder.h"
#include "checks/fixes/FixPreconditions.h"
#include "checks/fixes/FixProposer.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace cutidy {

const DeclRefExpr *FixBuilder::nextMention(const VarDecl &Variable,
                                           unsigned Offset,
                                           const FunctionBody &Body) {
  auto [Entry, IsNew] = Mentions.try_emplace(&Body);
  auto &ByOffset = Entry->second;
  if (IsNew)
    for (const Stmt *S : Body.Statements)
      if (const auto *Name = dyn_cast<DeclRefExpr>(S);
          Name && isa<VarDecl>(Name->getDecl()))
        ByOffset[{Name->getDecl(), Body.Unit.offsetOf(Name->getLocation())}] =
            Name;
  auto Next = ByOffset.lower_bound({&Variable, Offset});
  return Next != ByOffset.end() && Next->first.first == &Variable ? Next->second
                                                                  : nullptr;
}

/// Returns the assignment whose target is \p Name, or null.
static const BinaryOperator *assignmentTo(const DeclRefExpr &Name,
                                          const FunctionBody &Body) {
  const auto *Assignment = dyn_cast_or_null<BinaryOperator>(
      Body.parents().getParentIgnoreParens(&Name));
  return Assignment && Assignment->getOpcode() == BO_Assign &&
                 Assignment->getLHS()->IgnoreParens() == &Name
             ? Assignment
             : nullptr;
}

/// Whether the variable gets the status unchanged, and has the status's type.
static bool isStoredPlainly(const StatusCall &Call, const FunctionBody &Body) {
  if (Call.Use.Kind != UseKind::Stored)
    return false;
  const VarDecl &Variable = *Call.Use.Variable;
  const Expr *Value = Variable.getInit();
  if (const auto *Assignment = dyn_cast<BinaryOperator>(Call.Use.User))
    Value =
        Assignment->getOpcode() == BO_Assign ? Assignment->getRHS() : nullptr;
  if (const auto *List = dyn_cast_or_null<InitListExpr>(Value))
    Value = List->getInit(0);
  return Value && Value->IgnoreImplicit()->IgnoreParenImpCasts() == Call.Call &&
         (Body.Unit.Statuses.libraryOf(Variable.getType()) == Call.Lib ||
          Variable.getType()->getContainedAutoType());
}

/// Returns the `if` chain in which \p Call ends a branch, provided that each
/// other branch returns, or stores the status of the same function likewise.
static std::optional<EditSite> chainEndedBy(const StatusCall &Call,
                                            const FunctionBody &Body) {
  const ParentMap &Parents = Body.parents();
  const ASTContext &AST = Body.Unit.AST;
  const Stmt *Store = &withWrappers(*Call.Use.User, Parents);
  const Stmt *Parent = Parents.getParent(Store);
  std::optional<IfChain> Chain = ifChainAround(
      isa_and_nonnull<CompoundStmt>(Parent) ? *Parent : *Store, Parents);
  if (!Chain)
    return std::nullopt;

  llvm::SmallVector<const Stmt *> Ends = Chain->Branches;
  for (const Stmt *&End : Ends)
    if (const auto *Block = dyn_cast_or_null<CompoundStmt>(End))
      End = Block->body_back();
  llvm::erase_if(Ends, llvm::IsaAndPresentPred<ReturnStmt>);
  auto StoresLikewise = [&](const Stmt *End) {
    const auto *Value = dyn_cast_or_null<Expr>(End);
    const auto *Assignment =
        Value ? dyn_cast<BinaryOperator>(Value->IgnoreImplicit()) : nullptr;
    const StatusCall *Other =
        Assignment ? Body.statusCallAt(Assignment->getRHS()->IgnoreImplicit())
                   : nullptr;
    return Other && isStoredPlainly(*Other, Body) &&
           Other->Use.Variable == Call.Use.Variable &&
           calleeName(*Other->Call, AST) == calleeName(*Call.Call, AST);
  };
  // A macro or an #if may give the chain other branches in another build.
  std::optional<EditSite> At = editSiteInBlock(*Chain->First, Body);
  if (At && Chain->First->getIfLoc().isFileID() && Ends.size() > 1 &&
      llvm::is_contained(Ends, Store) && llvm::all_of(Ends, StoresLikewise) &&
      At->File.directives().in(At->Bytes).empty())
    return At;
  return std::nullopt;
}

FixCandidates FixBuilder::checkStoredStatus(const StatusCall &Call,
                                            const FunctionBody &Body) {
  if (!isStoredPlainly(Call, Body))
    return {.WhyNone = "the variable does not hold the plain status"};
  std::optional<EditSite> At = editSiteOf(*Call.Use.User, Body);
  for (StringRef Why : {whyNoFixAt(At), whyNoFixFor(Call, Analysis)})
    if (!Why.empty())
      return {.WhyNone = Why.str()};
  if (At->Parent == ParentKind::None)
    return {.WhyNone =
                "no statement can follow the one that stores the status"};

  StringRef Name = Call.Use.Variable->getName();
  const EditSite After = chainEndedBy(Call, Body).value_or(*At);
  auto Append = [&](const CheckText &Check) {
    return insertAfter(After, Check.statement(Name));
  };
  const VarDecl &Variable = *Call.Use.Variable;
  const DeclRefExpr *Next = nextMention(Variable, At->Statement.End, Body);
  const BinaryOperator *Overwrite = Next ? assignmentTo(*Next, Body) : nullptr;
  const ParentMap &Parents = Body.parents();
  auto ParentOf = [&](const Stmt &S) {
    return Parents.getParent(&withWrappers(S, Parents));
  };
  bool IsLostAtOnce = Overwrite && At->Parent == ParentKind::Block &&
                      ParentOf(*Overwrite) == ParentOf(At->Node);
  while (Next && !IsLostAtOnce && assignmentTo(*Next, Body))
    Next = nextMention(Variable, Body.Unit.offsetOf(Next->getLocation()) + 1,
                       Body);
  bool IsReturned = llvm::any_of(
      Body.mentionsOf(Variable).take_back(), [&](const DeclRefExpr *Last) {
        return isa_and_nonnull<ReturnStmt>(ParentOf(*Last));
      });
  // If later code may read the status, the program handles the failure in its
  // own way. The added check must not stop it, though it may return it as well.
  ConstraintSet Constraints = constraintsOf(Call);
  if (Next && !IsLostAtOnce)
    Constraints |=
        isa_and_nonnull<ReturnStmt>(ParentOf(*Next)) ? NoStop : Teardown;
  return proposer().propose(
      {.At = *At,
       .Lib = *Call.Lib,
       .Operand = {.Names = {Name}},
       .Verb = "check the status with",
       .Callee = calleeName(*Call.Call, Analysis.Unit.AST),
       .Write = Append,
       .Constraints = Constraints,
       .CheckSite = &After,
       .ReturnedVariable = IsReturned ? Name : ""});
}

/// Whether the assert says no more than that \p Status is a success.
static bool assertsSuccess(const EditSite &Assert, Span Status,
                           const Library &From) {
  const SourceText &File = Assert.File;
  std::string Pattern;
  for (const Lexeme &Tok : File.tokensIn({Assert.Bytes.Begin, Status.Begin}))
    Pattern += File.textOf(Tok);
  Pattern += '@';
  for (const Lexeme &Tok : File.tokensIn({Status.End, Assert.Bytes.End}))
    Pattern += File.textOf(Tok);
  std::string Success = From.Success.str();
  return File.directives().in(Assert.Bytes).empty() &&
         llvm::is_contained(
             {"assert(@==" + Success + ")", "assert(" + Success + "==@)",
              std::string("assert(@==0)"), std::string("assert(!@)")},
             Pattern);
}

FixCandidates FixBuilder::replaceAssert(const StatusCall &Call,
                                        const FunctionBody &Body) {
  const Expr *Status = Call.Call;
  if (!isInAssert(Status->getEndLoc(), Analysis.Unit.AST))
    Status = isStoredPlainly(Call, Body)
                 ? nextMention(*Call.Use.Variable,
                               Body.Unit.offsetOf(Call.Call->getEndLoc()), Body)
                 : nullptr;
  FixCandidates NoFix = {
      .WhyNone =
          "the assert is not a plain test for success, or is in a macro"};
  if (!Status)
    return NoFix;
  std::optional<EditSite> Inner = editSiteOf(*Status, Body);
  std::optional<EditSite> At = editSiteOfMacroAround(*Status, Body);
  if (!Inner || !At || At->Parent == ParentKind::None ||
      &Inner->File != &At->File ||
      !assertsSuccess(*At, Inner->Bytes, *Call.Lib))
    return NoFix;
  for (StringRef Why : {whyNoFixAt(At), whyNoFixFor(Call, Analysis)})
    if (!Why.empty())
      return {.WhyNone = Why.str()};

  // Unlike an assert, a check needs its operand in every build.
  OtherBuilds Builds(At->Loc, Analysis.Unit);
  for (const Stmt *S : evaluatedStatements(*Status, Analysis.Unit.AST))
    if (const auto *Name = dyn_cast<DeclRefExpr>(S);
        Name && isa<VarDecl>(Name->getDecl()) &&
        !Builds.allCompile(Name->getDecl()->getLocation()))
      return {.WhyNone =
                  "the assert uses a variable that only some builds have"};

  auto Replace = [&](const CheckText &Check) {
    return replaceAround(*At, Inner->Bytes, Check);
  };
  return proposer().propose({*At,
                             *Call.Lib,
                             operandAt(*Inner),
                             "replace the assert with",
                             calleeName(*Call.Call, Analysis.Unit.AST),
                             Replace,
                             {},
                             nullptr,
                             nullptr,
                             constraintsOf(Call)});
}

/// Returns the innermost statement that decides whether \p Node runs, or null.
static const Stmt *controllingStatementOf(const Stmt &Node,
                                          const ParentMap &Parents) {
  const Stmt *Outer = Parents.getParent(&Node);
  while (Outer && !isa<IfStmt, SwitchStmt, WhileStmt, ForStmt, DoStmt,
                       CXXForRangeStmt, ConditionalOperator>(Outer))
    Outer = Parents.getParent(Outer);
  return Outer;
}

FixCandidates FixBuilder::keepLastError(const StatusCall &First,
                                        const StatusCall &Second,
                                        const FunctionBody &Body) {
  std::optional<EditSite> Test = editSiteOf(*First.Call, Body);
  std::optional<EditSite> At = editSiteOf(*Second.Call, Body);
  for (StringRef Why : {whyNoFixAt(At), whyNoFixAt(Test)})
    if (!Why.empty())
      return {.WhyNone = Why.str()};
  auto SingleFix = [](std::string Description, Span Bytes, StringRef Text) {
    return FixCandidates{
        .Candidates = {
            {.Description = std::move(Description),
             .Edits = {{Bytes.Begin, Bytes.End - Bytes.Begin, Text.str()}}}}};
  };
  FixCandidates NoFix = {.WhyNone =
                             "the first error needs a variable to keep it"};
  if (&Test->File != &At->File || llvm::any_of(At->File.tokensIn(At->Bytes),
                                               std::mem_fn(&Lexeme::isComment)))
    return NoFix;

  if (isStoredPlainly(First, Body)) {
    const VarDecl &Kept = *First.Use.Variable;
    for (const DeclRefExpr *Next = nextMention(Kept, Test->Bytes.End, Body);
         Next && Body.Unit.offsetOf(Next->getLocation()) < At->Bytes.Begin;
         Next = nextMention(Kept, Body.Unit.offsetOf(Next->getLocation()) + 1,
                            Body))
      if (assignmentTo(*Next, Body))
        return NoFix;
    return localAt(Kept.getName(), *At) == &Kept
               ? SingleFix("use '" + Kept.getName().str() + "'", At->Bytes,
                           Kept.getName())
               : NoFix;
  }

  // If the first call only peeks, the second has to clear the error. So both
  // must belong to the same branching statement, with no third call in it.
  const Stmt *Branch = controllingStatementOf(*Second.Call, Body.parents());
  if (!Branch ||
      Branch != controllingStatementOf(*First.Call, Body.parents()) ||
      llvm::count_if(evaluatedStatements(*Branch, Analysis.Unit.AST),
                     [&](const Stmt *S) {
                       const StatusCall *Call = Body.statusCallAt(S);
                       return Call && Call->CalleeRole == Role::TakesLastError;
                     }) != 2)
    return NoFix;
  const Platform &Gpu = Body.Unit.Gpu;
  for (const Lexeme &Tok : Test->File.tokensIn(Test->Bytes))
    if (Test->File.textOf(Tok) == Gpu.GetLastError)
      return SingleFix("test with " + Gpu.PeekLastError.str(), Tok,
                       Gpu.PeekLastError);
  return NoFix;
}

} // namespace cutidy
