#include "checks/analysis/flow/Callbacks.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/errorchecks/NameLookup.h"
#include "checks/analysis/flow/Constraints.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;
using llvm::is_contained;

namespace cutidy {

static bool isSmartPointer(QualType Type) {
  if (Type.isNull())
    return false;
  const NamedDecl *Named = Type->getAsCXXRecordDecl();
  if (const auto *Use = Type->getAs<TemplateSpecializationType>();
      Use && !Named)
    Named = Use->getTemplateName().getAsTemplateDecl();
  return plainNameOf(Named).ends_with("_ptr");
}

/// Returns the deleter that \p S gives to a smart pointer, or null.
static const Expr *deleterIn(const Stmt &S) {
  ArrayRef<const Expr *> Arguments;
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(&S);
      Construct && isSmartPointer(Construct->getType())) {
    Arguments = {Construct->getArgs(), Construct->getNumArgs()};
  } else if (const auto *Dependent = dyn_cast<CXXUnresolvedConstructExpr>(&S);
             Dependent && isSmartPointer(Dependent->getTypeAsWritten())) {
    Arguments = {Dependent->arg_begin(), Dependent->arg_end()};
  } else if (const auto *Declaration = dyn_cast<DeclStmt>(&S)) {
    const auto *Local = dyn_cast<VarDecl>(*Declaration->decl_begin());
    if (Local && isSmartPointer(Local->getType()))
      if (const auto *List = dyn_cast_or_null<ParenListExpr>(Local->getInit());
          List && List->getNumExprs() > 1)
        return List->getExpr(1);
  } else if (const auto *Member = dyn_cast<CXXMemberCallExpr>(&S);
             Member && plainNameOf(Member->getDirectCallee()) == "reset" &&
             isSmartPointer(Member->getObjectType())) {
    Arguments = argumentsOf(*Member);
  }
  return Arguments.size() > 1 ? Arguments[1] : nullptr;
}

namespace {

class CallbackFinder {
public:
  explicit CallbackFinder(const UnitAnalysis &Analysis)
      : Analysis(Analysis), Unit(Analysis.Unit),
        IsHosted(constraintsOf(Unit) & Hosted) {}

  std::vector<std::pair<CallTarget, ConstraintSet>> run() {
    for (const FunctionBody *Body : Analysis.projectBodies())
      for (const Stmt *S : Body->Statements)
        addRegisteredBy(*S);
    for (const Expr *Initializer : Analysis.initializers())
      for (const Stmt *S : evaluatedStatements(*Initializer, Unit.AST))
        addRegisteredBy(*S);
    for (const VarDecl *Static : Analysis.statics()) {
      for (const CallTarget &Target :
           destructorOf(Static->getType(), Unit).Candidates)
        Found.emplace_back(Target, Teardown | AtExit);
      if (!Static->isStaticLocal() && Static->getInit())
        addRunOnLoading(*Static->getInit());
    }
    addDeleterTypes();
    return std::move(Found);
  }

private:
  void add(const NamedDecl *Named, ConstraintSet Constraints) {
    if (const auto *Template = dyn_cast<FunctionTemplateDecl>(Named))
      for (const FunctionDecl *Instance : Template->specializations())
        add(Instance, Constraints);
    if (const FunctionDecl *Function = Named->getAsFunction();
        Function && !Unit.isLibraryFunction(*Function))
      Found.emplace_back(CallTarget{Function}, Constraints);
  }

  void addCallOperator(QualType Type, ConstraintSet Constraints) {
    const CXXRecordDecl *Class =
        Type.isNull() ? nullptr : Type->getAsCXXRecordDecl();
    if (Class && Class->hasDefinition())
      for (const NamedDecl *Operator : Class->getDefinition()->lookup(
               Unit.AST.DeclarationNames.getCXXOperatorName(OO_Call)))
        add(Operator, Constraints);
  }

  void addCallablesIn(const Expr &Argument, ConstraintSet Constraints) {
    for (const Stmt *S : evaluatedStatements(Argument, Unit.AST)) {
      if (const auto *Value = dyn_cast<Expr>(S))
        addCallOperator(Value->getType(), Constraints);
      if (const auto *Name = dyn_cast<DeclRefExpr>(S))
        add(Name->getDecl(), Constraints);
    }
  }

  /// Nothing can catch an exception before main. And a host may load its
  /// module on a machine that has no GPU.
  void addRunOnLoading(const Expr &Initializer) {
    ConstraintSet Constraints = NoThrow | (IsHosted ? NoExit : 0);
    for (const Stmt *S : evaluatedStatements(Initializer, Unit.AST))
      for (const CallTarget &Target : targetsOf(*S, Unit).Candidates)
        if (Target.Function)
          add(Target.Function, Constraints);
  }

  /// An exception cannot pass through the C library that calls a function.
  void addPassedToC(const CallExpr &Call) {
    const FunctionDecl *Callee = Call.getDirectCallee();
    StringRef Name = plainNameOf(Callee);
    ConstraintSet Constraints = NoThrow;
    if (is_contained({"atexit", "at_quick_exit", "on_exit"}, Name))
      Constraints = Teardown | AtExit;
    else if (is_contained({"signal", "set_terminate"}, Name))
      Constraints = Teardown;
    else if (!Callee || !Callee->isExternC())
      return;
    for (const Expr *Argument : Call.arguments())
      if (Argument->getType()->isFunctionPointerType() ||
          Argument->getType()->isFunctionType() || Constraints != NoThrow)
        addCallablesIn(*Argument, Constraints);
  }

  void addRegisteredBy(const Stmt &S) {
    if (const Expr *Deleter = deleterIn(S))
      addCallablesIn(*Deleter, Teardown);
    if (const auto *Call = dyn_cast<CallExpr>(&S)) {
      addPassedToC(*Call);
    } else if (const auto *Assignment = dyn_cast<BinaryOperator>(&S);
               Assignment && Assignment->isAssignmentOp()) {
      if (const auto *Field = dyn_cast<MemberExpr>(Assignment->getLHS());
          Field && is_contained({"sa_handler", "sa_sigaction"},
                                plainNameOf(Field->getMemberDecl())))
        addCallablesIn(*Assignment->getRHS(), Teardown);
    } else if (const auto *Declaration = dyn_cast<DeclStmt>(&S)) {
      for (const Decl *Local : Declaration->decls())
        if (const auto *Cleanup = Local->getAttr<CleanupAttr>())
          add(Cleanup->getFunctionDecl(), Teardown);
    }
  }

  /// Adds the call operator of each D in a `std::unique_ptr<T, D>`.
  void addDeleterTypes() {
    for (const NamedDecl *Named : lookUp({"std", "::", "unique_ptr"},
                                         *Unit.AST.getTranslationUnitDecl()))
      if (const auto *Class = dyn_cast<CXXRecordDecl>(Named);
          Class && Class->getDescribedClassTemplate())
        for (const ClassTemplateSpecializationDecl *Instance :
             Class->getDescribedClassTemplate()->specializations())
          if (const TemplateArgumentList &Args = Instance->getTemplateArgs();
              Args.size() == 2 && Args[1].getKind() == TemplateArgument::Type)
            addCallOperator(Args[1].getAsType(), Teardown);
  }

  const UnitAnalysis &Analysis;
  const UnitContext &Unit;
  bool IsHosted;
  std::vector<std::pair<CallTarget, ConstraintSet>> Found;
};

} // namespace

std::vector<std::pair<CallTarget, ConstraintSet>>
callbacksOf(const UnitAnalysis &Analysis) {
  return CallbackFinder(Analysis).run();
}

} // namespace cutidy
