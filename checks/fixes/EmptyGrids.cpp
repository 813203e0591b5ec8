#include "checks/fixes/EmptyGrids.h"
#include "checks/analysis/Branches.h"
#include "checks/analysis/Expressions.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace cutidy {

static const ValueDecl *variableNamedBy(const Stmt &S) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&S))
    return dyn_cast<VarDecl>(Name->getDecl());
  const auto *Member = dyn_cast<MemberExpr>(&S);
  return Member && Member->isImplicitAccess()
             ? dyn_cast<FieldDecl>(Member->getMemberDecl())
             : nullptr;
}

/// Returns the value that \p S assigns to \p Local or to a member of it, as in
/// `grid.x = n`, or null.
static const Expr *valueGivenTo(const VarDecl &Local, const Stmt &S) {
  const auto *Value = dyn_cast<Expr>(&S);
  const BinaryOperator *Assignment = Value ? asAssignment(*Value) : nullptr;
  if (!Assignment)
    return nullptr;
  const Expr *Target = Assignment->getLHS()->IgnoreParens();
  if (const auto *Member = dyn_cast<MemberExpr>(Target))
    Target = Member->getBase();
  return variableNamedBy(*Target) == &Local ? Assignment->getRHS() : nullptr;
}

/// Returns the expressions from which \p Grid is computed: itself, and the
/// values of the local variables that those name.
static llvm::SetVector<const Stmt *> partsOf(const Expr &Grid,
                                             const FunctionBody &Body) {
  llvm::SetVector<const Stmt *> Parts;
  auto Add = [&](const Expr *Value) {
    if (Value)
      Parts.insert_range(evaluatedStatements(*Value, Body.Unit.AST));
  };
  Add(&Grid);
  llvm::SmallPtrSet<const VarDecl *, 4> Followed;
  for (size_t Next = 0; Next < Parts.size();) {
    const auto *Local =
        dyn_cast_or_null<VarDecl>(variableNamedBy(*Parts[Next++]));
    if (!Local || !Local->isLocalVarDecl() || !Followed.insert(Local).second)
      continue;
    Add(Local->getInit());
    for (const Stmt *S : Body.Statements)
      Add(valueGivenTo(*Local, *S));
  }
  return Parts;
}

/// `n / 256 + 1` is never zero, but `n / 256 + (n % 256 != 0)` may be.
static bool isQuotientPlusConstant(const BinaryOperator &Sum,
                                   const ASTContext &AST) {
  auto Matches = [&](const Expr *One, const Expr *Other) {
    const auto *Quotient = dyn_cast<BinaryOperator>(One->IgnoreParenCasts());
    return Quotient && Quotient->getOpcode() == BO_Div &&
           constantOf(*Other, AST) > 0;
  };
  return Sum.getOpcode() == BO_Add && (Matches(Sum.getLHS(), Sum.getRHS()) ||
                                       Matches(Sum.getRHS(), Sum.getLHS()));
}

bool mayHaveEmptyGrid(const Expr &Launch, const FunctionBody &Body) {
  const auto *Call = dyn_cast<CUDAKernelCallExpr>(&Launch);
  if (!Call || !Call->getConfig() || !Call->getConfig()->getNumArgs())
    return false;
  const UnitContext &Unit = Body.Unit;
  llvm::SmallPtrSet<const ValueDecl *, 8> Variables;
  std::vector<const Stmt *> Arithmetic;
  for (const Stmt *Part : partsOf(*Call->getConfig()->getArg(0), Body)) {
    if (const ValueDecl *Variable = variableNamedBy(*Part))
      Variables.insert(Variable);
    Arithmetic.push_back(Part);
    // A helper such as `blocksFor(n)` may do the rounding.
    if (const auto *Helper = dyn_cast<CallExpr>(Part);
        Helper && Helper->getDirectCallee() &&
        Helper->getDirectCallee()->getBody() &&
        !Unit.isLibraryFunction(*Helper->getDirectCallee()))
      llvm::append_range(
          Arithmetic,
          evaluatedStatements(*Helper->getDirectCallee()->getBody(), Unit.AST));
  }
  bool Divides = false;
  for (const Stmt *Part : Arithmetic) {
    const auto *Operator = dyn_cast<BinaryOperator>(Part);
    if (!Operator)
      continue;
    Divides |= Operator->getOpcode() == BO_Div;
    if (isQuotientPlusConstant(*Operator, Unit.AST))
      return false;
  }
  auto IsLookedAtBy = [&](const Stmt *S) {
    std::optional<Branching> Branch = branchingAt(*S);
    return Branch &&
           Unit.SM.getFileLoc(S->getBeginLoc()) <
               Unit.SM.getFileLoc(Launch.getBeginLoc()) &&
           llvm::any_of(
               evaluatedStatements(*Branch->Condition, Unit.AST),
               [&](const Stmt *Part) {
                 return Variables.contains(variableNamedBy(*Part));
               });
  };
  return Divides &&
         llvm::any_of(Variables, llvm::IsaPred<ParmVarDecl, FieldDecl>) &&
         llvm::none_of(Body.Statements, IsLookedAtBy);
}

} // namespace cutidy
