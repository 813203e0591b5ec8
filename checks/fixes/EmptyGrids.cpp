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

/// Returns the expressions from which \p Grid is computed: itself, and the
/// initializers of the local variables that those name.
static llvm::SetVector<const Stmt *> partsOf(const Expr &Grid,
                                             const ASTContext &AST) {
  llvm::SetVector<const Stmt *> Parts;
  Parts.insert_range(evaluatedStatements(Grid, AST));
  for (size_t Next = 0; Next < Parts.size(); ++Next)
    if (const auto *Local =
            dyn_cast_or_null<VarDecl>(variableNamedBy(*Parts[Next]));
        Local && Local->isLocalVarDecl() && Local->getInit())
      Parts.insert_range(evaluatedStatements(*Local->getInit(), AST));
  return Parts;
}

bool mayHaveEmptyGrid(const Expr &Launch, const FunctionBody &Body) {
  const auto *Call = dyn_cast<CUDAKernelCallExpr>(&Launch);
  if (!Call || !Call->getConfig() || !Call->getConfig()->getNumArgs())
    return false;
  const UnitContext &Unit = Body.Unit;
  llvm::SmallPtrSet<const ValueDecl *, 8> Variables;
  bool Divides = false;
  for (const Stmt *Part : partsOf(*Call->getConfig()->getArg(0), Unit.AST)) {
    if (const ValueDecl *Variable = variableNamedBy(*Part))
      Variables.insert(Variable);
    const auto *Operator = dyn_cast<BinaryOperator>(Part);
    if (!Operator)
      continue;
    Divides |= Operator->getOpcode() == BO_Div;
    // `n / 256 + 1` is never zero.
    if (const auto *Left =
            dyn_cast<BinaryOperator>(Operator->getLHS()->IgnoreParenCasts());
        Operator->getOpcode() == BO_Add && Left && Left->getOpcode() == BO_Div)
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
