#include "checks/analysis/AlwaysSucceeds.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/ControlFlow.h"
#include "checks/analysis/DroppedNames.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/flow/Access.h"

using namespace clang;

namespace cutidy {
namespace {

/// Searches one callee for a path that returns a failure.
class FailureSearch {
public:
  FailureSearch(const FunctionBody &Body, ArrayRef<const Expr *> Arguments)
      : Body(Body), AST(Body.Unit.AST) {
    for (auto [Parameter, Argument] :
         llvm::zip(Body.Function.parameters(), Arguments))
      if (Parameter->getType()->isBooleanType() &&
          Body.valuesOf(*Parameter).empty() && isOnlyNamed(*Parameter))
        if (std::optional<int64_t> Value = constantOf(*Argument, AST))
          Flags[Parameter] = *Value != 0;
  }

  /// \p Variable is the one local that is returned, or null. A path carries
  /// whether that may hold a failure.
  bool mayReturnFailure(const VarDecl *Variable) const {
    std::unique_ptr<CFG> Cfg = buildControlFlow(Body);
    if (!Cfg || (Variable && !isOnlyNamed(*Variable)))
      return true;
    SmallVector<std::pair<const CFGBlock *, unsigned>> Pending = {
        {&Cfg->getEntry(), true}};
    for (const CFGBlock *Try : Cfg->try_blocks())
      Pending.emplace_back(Try, true);
    llvm::DenseSet<std::pair<const CFGBlock *, unsigned>> Visited;
    while (!Pending.empty()) {
      auto [Block, MayHaveFailed] = Pending.pop_back_val();
      if (!Block || !Visited.insert({Block, MayHaveFailed}).second)
        continue;
      for (const CFGElement &Element : *Block) {
        std::optional<CFGStmt> Statement = Element.getAs<CFGStmt>();
        if (!Statement)
          continue;
        if (const Expr *Value = valueGivenTo(Variable, *Statement->getStmt()))
          MayHaveFailed = !isSuccess(*Value);
        if (const auto *Return = dyn_cast<ReturnStmt>(Statement->getStmt());
            Return && !isSuccess(*Return->getRetValue()) &&
            (MayHaveFailed || !Variable ||
             localNamedBy(*Return->getRetValue()) != Variable))
          return true;
      }
      const Expr *Condition =
          isa_and_nonnull<SwitchStmt>(Block->getTerminatorStmt())
              ? nullptr
              : Block->getLastCondition();
      for (auto [Index, Next] : llvm::enumerate(Block->succs()))
        if (!Condition || truthOf(*Condition) != (Index != 0))
          Pending.emplace_back(
              Next, MayHaveFailed &&
                        !(Condition &&
                          showsSuccess(*Condition, Index == 0, Variable)));
    }
    return false;
  }

private:
  /// Whether nothing can change \p Variable but a plain assignment.
  bool isOnlyNamed(const VarDecl &Variable) const {
    return llvm::all_of(
        Body.mentionsOf(Variable), [&](const DeclRefExpr *Name) {
          return llvm::is_contained({Access::Reads, Access::Assigns},
                                    accessBy(*Name, Body.parents()));
        });
  }

  static const Expr *valueGivenTo(const VarDecl *Variable, const Stmt &S) {
    if (!Variable)
      return nullptr;
    if (const auto *Declaration = dyn_cast<DeclStmt>(&S))
      return llvm::is_contained(Declaration->decls(), Variable)
                 ? Variable->getInit()
                 : nullptr;
    const auto *Assignment = dyn_cast<BinaryOperator>(&S);
    return Assignment && Assignment->isAssignmentOp() &&
                   localNamedBy(*Assignment->getLHS()) == Variable
               ? Assignment->getRHS()
               : nullptr;
  }

  std::optional<bool> truthOf(const Expr &Condition) const {
    const Expr &Core = coreOf(Condition);
    if (const auto *Not = dyn_cast<UnaryOperator>(&Core);
        Not && Not->getOpcode() == UO_LNot) {
      std::optional<bool> Operand = truthOf(*Not->getSubExpr());
      return Operand ? std::optional(!*Operand) : std::nullopt;
    }
    auto Flag = Flags.find(localNamedBy(Core));
    return Flag == Flags.end() ? std::nullopt : std::optional(Flag->second);
  }

  bool isSuccess(const Expr &Value) const {
    if (const auto *Choice = dyn_cast<ConditionalOperator>(&coreOf(Value)))
      if (std::optional<bool> Holds = truthOf(*Choice->getCond()))
        return isSuccess(*Holds ? *Choice->getTrueExpr()
                                : *Choice->getFalseExpr());
    std::optional<int64_t> Constant = constantOf(Value, AST);
    return Constant && isSuccessValue(*Constant);
  }

  /// Whether \p Variable must be success if \p Condition has the value \p
  /// Holds.
  bool showsSuccess(const Expr &Condition, bool Holds,
                    const VarDecl *Variable) const {
    const Expr &Core = coreOf(Condition);
    if (const auto *Not = dyn_cast<UnaryOperator>(&Core);
        Not && Not->getOpcode() == UO_LNot)
      return showsSuccess(*Not->getSubExpr(), !Holds, Variable);
    if (const auto *Test = dyn_cast<BinaryOperator>(&Core);
        Test && Test->isEqualityOp()) {
      bool IsReversed = isSuccess(*Test->getLHS());
      return (IsReversed || isSuccess(*Test->getRHS())) &&
             showsSuccess(IsReversed ? *Test->getRHS() : *Test->getLHS(),
                          Holds == (Test->getOpcode() == BO_NE), Variable);
    }
    return Variable && !Holds &&
           (localNamedBy(Core) == Variable || valueGivenTo(Variable, Core));
  }

  const FunctionBody &Body;
  const ASTContext &AST;
  /// The `bool` parameters whose values are known.
  llvm::SmallDenseMap<const VarDecl *, bool> Flags;
};

} // namespace

bool canOnlySucceed(const StatusCall &Call, const UnitContext &Unit) {
  const FunctionDecl *Definition = nullptr;
  if (!Call.Callee || Call.Lib->isConfigured() ||
      Call.Call->isTypeDependent() || isVirtualCall(*Call.Call) ||
      Unit.isLibraryFunction(*Call.Callee) || !Call.Callee->getBody(Definition))
    return false;
  FunctionBody Callee(Unit, *Definition);
  const VarDecl *Returned = nullptr;
  for (const Stmt *S : Callee.Statements)
    if (const auto *Return = dyn_cast<ReturnStmt>(S)) {
      if (!Return->getRetValue())
        return false;
      if (const VarDecl *Local = localNamedBy(*Return->getRetValue()))
        Returned = Local;
    }
  // Without a GPU call it may be a stub, which another build replaces. After an
  // error, a return may be missing from the AST or hidden in an unknown macro.
  bool IsBroken =
      llvm::any_of(Callee.Statements, llvm::IsaPred<RecoveryExpr>) ||
      llvm::any_of(droppedNamesIn(Callee), [](const TokenName &Dropped) {
        return libraryByName(Dropped.Name->getName()) &&
               !Dropped.Name->getName().ends_with("_t");
      });
  return !Callee.StatusCalls.empty() && !IsBroken &&
         !FailureSearch(Callee, argumentsOf(*Call.Call))
              .mayReturnFailure(Returned);
}

} // namespace cutidy
