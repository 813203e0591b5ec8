#include "checks/fixes/Teardown.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/errorchecks/NameLookup.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;
using llvm::is_contained;

namespace cutidy {

SourceLocation functionKeyOf(const FunctionDecl &Function) {
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  return (Pattern ? Pattern : &Function)->getCanonicalDecl()->getLocation();
}

static StringRef plainNameOf(const NamedDecl *Named) {
  return Named && Named->getIdentifier() ? Named->getName() : "";
}

/// Whether \p Body is like `void operator()(T *p) { cudaFree(p); }`. The unit
/// need not use it as a deleter.
static bool looksLikeDeleter(const FunctionBody &Body) {
  const FunctionDecl &Function = Body.Function;
  if (Function.getOverloadedOperator() != OO_Call ||
      Function.getNumParams() != 1)
    return false;
  return llvm::any_of(Body.StatusCalls, [&](const StatusCall &Call) {
    auto Releases = [&](StringRef Verb) {
      return plainNameOf(Call.Callee).contains(Verb);
    };
    auto IsParameter = [&](const Stmt *S) {
      const auto *Name = dyn_cast<DeclRefExpr>(S);
      return Name && Name->getDecl() == Function.getParamDecl(0);
    };
    static constexpr StringRef Verbs[] = {"Free",    "Destroy",    "Close",
                                          "Release", "Unregister", "Unload"};
    return llvm::any_of(Verbs, Releases) &&
           llvm::any_of(evaluatedStatements(*Call.Call, Body.Unit.AST),
                        IsParameter);
  });
}

static bool isTeardownByItself(const FunctionBody &Body) {
  const FunctionDecl &Function = Body.Function;
  return isa<CXXDestructorDecl>(Function) ||
         Function.hasAttr<DestructorAttr>() ||
         is_contained({OO_Delete, OO_Array_Delete},
                      Function.getOverloadedOperator()) ||
         (isa<CXXMethodDecl>(Function) &&
          is_contained({"deallocate", "do_deallocate"},
                       plainNameOf(&Function))) ||
         looksLikeDeleter(Body);
}

static bool isSmartPointer(QualType Type) {
  if (Type.isNull())
    return false;
  const NamedDecl *Named = Type->getAsCXXRecordDecl();
  if (const auto *Use = Type->getAs<TemplateSpecializationType>();
      Use && !Named)
    Named = Use->getTemplateName().getAsTemplateDecl();
  return plainNameOf(Named).ends_with("_ptr");
}

namespace {

class TeardownFinder {
public:
  explicit TeardownFinder(const UnitAnalysis &Analysis) : Analysis(Analysis) {}

  llvm::DenseSet<SourceLocation> run() {
    for (const FunctionBody *Body : Analysis.projectBodies()) {
      Bodies[functionKeyOf(Body->Function)].push_back(Body);
      if (isTeardownByItself(*Body))
        add(Body->Function);
      for (const Stmt *S : Body->Statements)
        addRegisteredBy(*S);
    }
    for (const Expr *Initializer : Analysis.initializers())
      for (const Stmt *S : evaluatedStatements(*Initializer, Analysis.Unit.AST))
        addRegisteredBy(*S);
    addDeleterTypes();

    while (!Pending.empty())
      for (const FunctionBody *Body : Bodies.lookup(Pending.pop_back_val()))
        for (const Stmt *S : Body->Statements)
          if (isa<CallExpr>(S))
            for (const FunctionDecl *Callee : candidatesOf(cast<Expr>(*S)))
              add(*Callee);
    return std::move(Found);
  }

private:
  void add(const FunctionDecl &Function) {
    if (SourceLocation Id = functionKeyOf(Function); Found.insert(Id).second)
      Pending.push_back(Id);
  }

  void addAll(DeclContext::lookup_result Members) {
    for (const NamedDecl *Member : Members)
      if (const FunctionDecl *Function = Member->getAsFunction())
        add(*Function);
  }

  void addCallOperator(QualType Type) {
    const CXXRecordDecl *Class =
        Type.isNull() ? nullptr : Type->getAsCXXRecordDecl();
    if (Class && Class->hasDefinition())
      addAll(Class->getDefinition()->lookup(
          Analysis.Unit.AST.DeclarationNames.getCXXOperatorName(OO_Call)));
  }

  void addCallablesIn(const Expr &Argument) {
    for (const Stmt *S : evaluatedStatements(Argument, Analysis.Unit.AST)) {
      if (const auto *Value = dyn_cast<Expr>(S))
        addCallOperator(Value->getType());
      if (const auto *Name = dyn_cast<DeclRefExpr>(S))
        if (const auto *Function = dyn_cast<FunctionDecl>(Name->getDecl()))
          add(*Function);
    }
  }

  /// Adds the functions that \p S gives to a smart pointer as its deleter, or
  /// registers to run at the end of the program.
  void addRegisteredBy(const Stmt &S) {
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
        if (const auto *List =
                dyn_cast_or_null<ParenListExpr>(Local->getInit());
            List && List->getNumExprs() > 1)
          addCallablesIn(*List->getExpr(1));
    } else if (const auto *Call = dyn_cast<CallExpr>(&S)) {
      StringRef Name = plainNameOf(Call->getDirectCallee());
      if (is_contained(
              {"atexit", "at_quick_exit", "on_exit", "signal", "set_terminate"},
              Name))
        for (const Expr *Handler : Call->arguments())
          addCallablesIn(*Handler);
      if (const auto *Member = dyn_cast<CXXMemberCallExpr>(Call);
          Member && Name == "reset" && isSmartPointer(Member->getObjectType()))
        Arguments = argumentsOf(*Call);
    }
    if (Arguments.size() > 1)
      addCallablesIn(*Arguments[1]);
  }

  /// Adds the call operator of each D in a `std::unique_ptr<T, D>`.
  void addDeleterTypes() {
    for (const NamedDecl *Named :
         lookUp({"std", "::", "unique_ptr"},
                *Analysis.Unit.AST.getTranslationUnitDecl()))
      if (const auto *Class = dyn_cast<CXXRecordDecl>(Named);
          Class && Class->getDescribedClassTemplate())
        for (const ClassTemplateSpecializationDecl *Instance :
             Class->getDescribedClassTemplate()->specializations())
          if (const TemplateArgumentList &Args = Instance->getTemplateArgs();
              Args.size() == 2 && Args[1].getKind() == TemplateArgument::Type)
            addCallOperator(Args[1].getAsType());
  }

  const UnitAnalysis &Analysis;
  llvm::DenseMap<SourceLocation, SmallVector<const FunctionBody *, 1>> Bodies;
  llvm::DenseSet<SourceLocation> Found;
  SmallVector<SourceLocation> Pending;
};

} // namespace

llvm::DenseSet<SourceLocation> teardownFunctions(const UnitAnalysis &Analysis) {
  return TeardownFinder(Analysis).run();
}

} // namespace cutidy
