#include "checks/fixes/LaunchGroups.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Effects.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/NextStatement.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cutidy {

/// Whether \p S may take or replace the last error. A function in another file
/// may, unless it is a check, or an operator such as `*`.
static bool mayTakeLastError(const Stmt &S, const FunctionBody &Body,
                             const UnitAnalysis &Analysis) {
  const UnitContext &Unit = Body.Unit;
  if (overwritesLastError(S, Body))
    return true;
  const auto *Call = dyn_cast<CallExpr>(&S);
  if (!Call || isLaunch(S, Unit.AST))
    return false;
  const FunctionDecl *Callee = Call->getDirectCallee();
  if (!Callee || Unit.isLibraryFunction(*Callee)) {
    std::optional<Effect> Does = effectOf(S, Body);
    return !Callee ||
           (Does && llvm::is_contained({Step::Read, Step::Clear}, Does->Kind));
  }
  if (const FunctionBody *Called = Analysis.bodyOf(*Callee))
    return !Called->Launches.empty() ||
           llvm::any_of(Called->StatusCalls,
                        std::mem_fn(&StatusCall::readsLastError));
  if (Callee->isOverloadedOperator())
    return Callee->getOverloadedOperator() == OO_Call;
  return Callee->param_empty() ||
         !Unit.Statuses.libraryOf(Callee->getParamDecl(0)->getType());
}

static size_t launchesIn(const Stmt &Outer, const ASTContext &AST) {
  return llvm::count_if(evaluatedStatements(Outer, AST),
                        [&](const Stmt *S) { return isLaunch(*S, AST); });
}

static std::optional<LaunchGroup> groupOf(const Stmt &First, const Stmt &Last,
                                          const FunctionBody &Body,
                                          bool HasOtherLaunches) {
  std::optional<EditSite> Begin = editSiteInBlock(First, Body),
                          End = editSiteInBlock(Last, Body);
  if (!Begin || !End || &Begin->File != &End->File)
    return std::nullopt;
  const DirectiveTable &Directives = Begin->File.directives();
  if (Directives.branchAt(Begin->Bytes.Begin) !=
      Directives.branchAt(End->Bytes.Begin))
    return std::nullopt;
  return LaunchGroup{*Begin, *End, HasOtherLaunches};
}

std::optional<LaunchGroup> groupAround(const EditSite &At,
                                       const UnitAnalysis &Analysis) {
  const FunctionBody &Body = At.Body;
  const ASTContext &AST = Body.Unit.AST;
  auto DoesMore = [&](const Stmt *S) {
    const StatusCall *Call = Body.statusCallAt(S);
    return isa<ReturnStmt, GotoStmt, LabelStmt, BreakStmt, ContinueStmt,
               CXXThrowExpr>(S) ||
           Call || mayTakeLastError(*S, Body, Analysis);
  };
  const Stmt *Group = nullptr;
  for (const Stmt *S = &withWrappers(At.Node, Body.parents()),
                  *Parent = nullptr;
       (Parent = Body.parents().getParent(S)) &&
       llvm::none_of(evaluatedStatements(*S, AST), DoesMore);
       S = Parent)
    if (isa<CompoundStmt>(Parent) && !isa<CompoundStmt>(S))
      Group = S;
  if (Group)
    return groupOf(*Group, *Group, Body, launchesIn(*Group, AST) > 1);
  return At.Parent == ParentKind::Block ? std::optional(LaunchGroup{At, At})
                                        : std::nullopt;
}

static bool isBareLaunch(const Stmt *S, const FunctionBody &Body) {
  const auto *Value = dyn_cast_or_null<Expr>(S);
  return Value && isLaunch(*Value->IgnoreImplicit(), Body.Unit.AST);
}

std::optional<LaunchGroup> runFrom(const EditSite &At) {
  const FunctionBody &Body = At.Body;
  const Stmt &First = withWrappers(At.Node, Body.parents());
  const auto *Block =
      dyn_cast_or_null<CompoundStmt>(Body.parents().getParent(&First));
  if (!Block)
    return std::nullopt;
  ArrayRef<Stmt *> Run =
      ArrayRef(llvm::find(Block->body(), &First) + 1, Block->body_end())
          .take_while([&](const Stmt *S) { return isBareLaunch(S, Body); });
  // The last launches may be under an #if of their own.
  for (const Stmt *Last : llvm::reverse(Run))
    if (std::optional<LaunchGroup> Group =
            groupOf(First, *Last, Body, /*HasOtherLaunches=*/true))
      return Group;
  return std::nullopt;
}

std::optional<LaunchGroup> choiceAround(const EditSite &At) {
  const FunctionBody &Body = At.Body;
  std::optional<IfChain> Chain =
      ifChainAround(withWrappers(At.Node, Body.parents()), Body.parents());
  if (!Chain || !Chain->First->getElse() ||
      !llvm::all_of(Chain->Branches, [&](const Stmt *Branch) {
        return !Branch || isBareLaunch(Branch, Body);
      }))
    return std::nullopt;
  return groupOf(*Chain->First, *Chain->First, Body, /*HasOtherLaunches=*/true);
}

std::optional<LaunchGroup> switchAround(const EditSite &At) {
  constexpr size_t MinLaunches = 4;
  const FunctionBody &Body = At.Body;
  ArrayRef<Stmt *> Next =
      nextStatements(withWrappers(At.Node, Body.parents()), Body);
  if (Next.empty() || !isa<BreakStmt>(Next.front()))
    return std::nullopt;
  const Stmt *Left = Next.front();
  while (Left &&
         !isa<SwitchStmt, ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(Left))
    Left = Body.parents().getParent(Left);
  if (!isa_and_nonnull<SwitchStmt>(Left))
    return std::nullopt;
  const SourceManager &SM = Body.Unit.SM;
  SourceRange Whole = SM.getExpansionRange(Left->getSourceRange()).getAsRange();
  auto IsInside = [&](const Expr *Site) {
    SourceLocation Loc = SM.getExpansionLoc(Site->getBeginLoc());
    return Whole.fullyContains(Loc);
  };
  if (size_t(llvm::count_if(Body.Launches, IsInside)) < MinLaunches ||
      llvm::any_of(Body.StatusCalls,
                   [&](const StatusCall &Call) { return IsInside(Call.Call); }))
    return std::nullopt;
  return groupOf(*Left, *Left, Body, /*HasOtherLaunches=*/true);
}

std::optional<LaunchGroup> groupUpTo(const Stmt &Last, const FunctionBody &Body,
                                     const UnitAnalysis &Analysis) {
  const ASTContext &AST = Body.Unit.AST;
  const Stmt *First = nullptr;
  size_t Launches = 0;
  for (const Stmt *Outer : Body.Function.getBody()->children()) {
    Launches += launchesIn(*Outer, AST);
    if (!Launches)
      continue;
    First = First ? First : Outer;
    if (llvm::any_of(evaluatedStatements(*Outer, AST), [&](const Stmt *S) {
          return mayTakeLastError(*S, Body, Analysis);
        }))
      break;
    if (Outer == &Last)
      return groupOf(*First, Last, Body, Launches > 1);
  }
  return std::nullopt;
}

} // namespace cutidy
