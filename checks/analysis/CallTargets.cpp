#include "checks/analysis/CallTargets.h"
#include "checks/analysis/Calls.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/FunctionBody.h"
#include "checks/analysis/FunctionRoles.h"
#include "checks/analysis/PointerFields.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

namespace cutidy {

using Functions = SmallVector<const FunctionDecl *, 1>;

/// Adds \p Found if it is a function, or its specializations if it is a
/// function template.
static void addWithSpecializations(const NamedDecl *Found, Functions &To) {
  if (const auto *Template = dyn_cast<FunctionTemplateDecl>(Found))
    llvm::append_range(To, Template->specializations());
  else if (const auto *Function = dyn_cast<FunctionDecl>(Found))
    To.push_back(Function);
}

/// Returns the functions that calling \p Value can run, if it is a function, a
/// lambda or a functor.
static Functions callablesIn(const Expr &Value, const UnitContext &Unit) {
  const Expr *Core = Value.IgnoreParenImpCasts();
  if (const auto *Address = dyn_cast<UnaryOperator>(Core))
    Core = Address->getSubExpr()->IgnoreParenImpCasts();
  Functions Found;
  if (const auto *Name = dyn_cast<DeclRefExpr>(Core))
    addWithSpecializations(Name->getDecl(), Found);
  const CXXRecordDecl *Class = Value.getType()->getAsCXXRecordDecl();
  if (Class && Class->hasDefinition() &&
      Unit.isProjectCode(Class->getLocation()))
    for (const NamedDecl *Operator : Class->getDefinition()->lookup(
             Unit.AST.DeclarationNames.getCXXOperatorName(OO_Call)))
      addWithSpecializations(Operator, Found);
  return Found;
}

namespace {
/// What a library function does with a callable that is passed to it.
enum class CallableUse { Calls, Returns, Stores, StartsThread };
} // namespace

static CallableUse callableUseOf(const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  const NamedDecl &Named =
      Method ? *Method->getParent() : static_cast<const NamedDecl &>(Function);
  StringRef Name = plainNameOf(&Named);
  // A container's emplace constructs an element.
  if (const auto *Container = dyn_cast<ClassTemplateSpecializationDecl>(&Named);
      Container && plainNameOf(&Function).starts_with("emplace") &&
      Container->getTemplateArgs()[0].getKind() == TemplateArgument::Type)
    if (const CXXRecordDecl *Element =
            Container->getTemplateArgs()[0].getAsType()->getAsCXXRecordDecl())
      Name = Element->getName();
  if (llvm::is_contained({"thread", "jthread", "async", "pthread_create"},
                         Name))
    return CallableUse::StartsThread;
  if (Name == "move" || Name == "forward")
    return CallableUse::Returns;
  bool Wraps = Name.starts_with("make_") || Name.starts_with("bind") ||
               Name == "ref" || Name == "cref";
  return Method || Wraps || outermostNamespaceOf(Function) != "std"
             ? CallableUse::Stores
             : CallableUse::Calls;
}

static void addDirect(const FunctionDecl *Function, bool IsVirtual,
                      const UnitContext &Unit, CallTargets &To) {
  // A call in a template that is never instantiated, or in broken code, does
  // not have its callee instantiated. No other unit need be asked for that
  // body.
  if (Function && !IsVirtual && !Function->isDefined() &&
      Function->getTemplateSpecializationKind() == TSK_ImplicitInstantiation)
    if (const FunctionDecl *Pattern =
            Function->getTemplateInstantiationPattern();
        Pattern && Pattern->isDefined())
      Function = Pattern;
  if (Function && !Function->isTrivial() && !Unit.isLibraryFunction(*Function))
    To.Candidates.push_back({Function, nullptr, IsVirtual});
}

/// Adds the constructors of T if \p Factory is std::make_unique<T> or
/// std::make_shared<T>.
static void addConstructors(const FunctionDecl &Factory,
                            const UnitContext &Unit, CallTargets &To) {
  const TemplateArgumentList *Arguments =
      Factory.getTemplateSpecializationArgs();
  if (!Arguments ||
      !llvm::is_contained({"make_unique", "make_shared"},
                          plainNameOf(&Factory)) ||
      Arguments->get(0).getKind() != TemplateArgument::Type)
    return;
  const CXXRecordDecl *Class =
      Arguments->get(0).getAsType()->getAsCXXRecordDecl();
  if (Class && Class->hasDefinition())
    for (const CXXConstructorDecl *Constructor :
         Class->getDefinition()->ctors())
      if (!Constructor->isImplicit())
        addDirect(Constructor, /*IsVirtual=*/false, Unit, To);
}

/// Returns the parameter that \p Call calls, or null.
static const ParmVarDecl *parameterCalledBy(const Stmt &Call) {
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Call);
  if (!isa<CallExpr>(Call) || (Operator && Operator->getOperator() != OO_Call))
    return nullptr;
  const Expr *Callee =
      Operator ? Operator->getArg(0) : cast<CallExpr>(Call).getCallee();
  const auto *Name = dyn_cast<DeclRefExpr>(Callee->IgnoreParenImpCasts());
  return Name ? dyn_cast<ParmVarDecl>(Name->getDecl()) : nullptr;
}

static const ValueDecl *holderCalledBy(const CallExpr &Call) {
  if (const FieldDecl *Field = pointerFieldIn(*Call.getCallee()))
    return Field;
  return parameterCalledBy(Call);
}

static CallTargets targetsOfLibraryCall(const Expr &Call,
                                        const FunctionDecl &Function,
                                        const UnitContext &Unit) {
  CallTargets Targets;
  if (Function.getOverloadedOperator() == OO_Call) {
    const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
    if (Method && Method->getParent()->getName().ends_with("function"))
      Targets.Candidates.push_back({.Signature = Function.getFunctionType(),
                                    .Holder = parameterCalledBy(Call)});
    return Targets;
  }
  addConstructors(Function, Unit, Targets);
  if (callableUseOf(Function) != CallableUse::Calls)
    return Targets;
  for (const Expr *Argument : argumentsOf(Call))
    for (const FunctionDecl *Callable : callablesIn(*Argument, Unit))
      if (readsLastError(roleOf(Callable)))
        Targets.Candidates.push_back({Callable});
      else
        addDirect(Callable, /*IsVirtual=*/false, Unit, Targets);
  Targets.MayBeSkipped =
      !llvm::is_contained({"invoke", "apply", "visit"}, plainNameOf(&Function));
  return Targets;
}

static const FunctionType *signatureCalledBy(const CallExpr &Call) {
  const Expr *Callee = Call.getCallee();
  QualType Type = Callee->getType();
  if (const auto *Member = dyn_cast<BinaryOperator>(Callee->IgnoreParens()))
    Type = Member->getRHS()->getType();
  if (!Type->getPointeeType().isNull())
    Type = Type->getPointeeType();
  return Type->isDependentType() ? nullptr : Type->getAs<FunctionType>();
}

static CallTargets deletionOf(QualType Type, const UnitContext &Unit) {
  CallTargets Targets = destructorOf(Type, Unit);
  for (CallTarget &Target : Targets.Candidates)
    Target.IsVirtual = cast<CXXMethodDecl>(Target.Function)->isVirtual();
  return Targets;
}

/// Returns the static methods that `Class<T>::name(...)` or `T::name(...)` may
/// call. This matters where a parse error has prevented the instantiation.
static Functions staticMethodsNamedBy(const Stmt &S, const UnitContext &Unit) {
  const auto *Call = dyn_cast<CallExpr>(&S);
  const auto *Name = Call ? dyn_cast<DependentScopeDeclRefExpr>(
                                Call->getCallee()->IgnoreParens())
                          : nullptr;
  if (!Name)
    return {};
  const TemplateDecl *Class = nullptr;
  if (NestedNameSpecifier Qualifier = Name->getQualifier();
      Qualifier.getKind() == NestedNameSpecifier::Kind::Type)
    if (const auto *Use =
            Qualifier.getAsType()->getAs<TemplateSpecializationType>())
      Class = dyn_cast_or_null<ClassTemplateDecl>(
          Use->getTemplateName().getAsTemplateDecl());
  Functions Found;
  for (const FunctionDecl *Function :
       Unit.FunctionsByName.lookup(Name->getDeclName().getAsIdentifierInfo()))
    if (const auto *Method = dyn_cast<CXXMethodDecl>(Function);
        Method && Method->isStatic() &&
        (!Class ||
         Method->getParent()->getIdentifier() == Class->getIdentifier()))
      Found.push_back(Function);
  return Found;
}

CallTargets targetsOf(const Stmt &S, const UnitContext &Unit) {
  CallTargets Targets;
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(&S)) {
    addDirect(Construction->getConstructor(), /*IsVirtual=*/false, Unit,
              Targets);
    return Targets;
  }
  if (const auto *Delete = dyn_cast<CXXDeleteExpr>(&S))
    return deletionOf(Delete->getDestroyedType(), Unit);
  if (!isCall(S, Unit.AST))
    return Targets;

  const auto &Call = cast<Expr>(S);
  Functions Candidates = candidatesOf(Call);
  llvm::append_range(Candidates, staticMethodsNamedBy(S, Unit));
  if (Candidates.size() == 1 && Unit.isLibraryFunction(*Candidates.front()))
    return targetsOfLibraryCall(Call, *Candidates.front(), Unit);
  for (const FunctionDecl *Candidate : Candidates)
    addDirect(Candidate, isVirtualCall(Call), Unit, Targets);
  if (const auto *Indirect = dyn_cast<CallExpr>(&S);
      Indirect && Candidates.empty())
    if (const FunctionType *Signature = signatureCalledBy(*Indirect))
      Targets.Candidates.push_back(
          {.Signature = Signature,
           .Holder = holderCalledBy(*Indirect),
           .IsPlainPointer = !isa<CXXMemberCallExpr>(S)});
  return Targets;
}

static const LambdaExpr *lambdaIn(const Expr &Value) {
  const Expr *Core = Value.IgnoreParenImpCasts();
  if (const auto *Name = dyn_cast<DeclRefExpr>(Core))
    if (const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
        Variable && Variable->getInit())
      Core = Variable->getInit()->IgnoreParenImpCasts();
  return dyn_cast<LambdaExpr>(Core);
}

CallTargets lambdasOfUnresolvedCall(const Stmt &S, const UnitContext &Unit) {
  CallTargets Targets;
  if (!isa<CallExpr, RecoveryExpr>(S) ||
      (isa<CallExpr>(S) && !cast<CallExpr>(S).isTypeDependent()))
    return Targets;
  for (auto [Index, Child] : llvm::enumerate(S.children()))
    if (const LambdaExpr *Lambda = lambdaIn(*cast<Expr>(Child))) {
      addDirect(Lambda->getCallOperator(), /*IsVirtual=*/false, Unit, Targets);
      Targets.MayBeSkipped = Index != 0 && !cast<Expr>(S).containsErrors();
    }
  return Targets;
}

CallTargets destructorOf(QualType Type, const UnitContext &Unit) {
  CallTargets Targets;
  if (Type.isNull() || Type->isDependentType())
    return Targets;
  const CXXRecordDecl *Class =
      Unit.AST.getBaseElementType(Type.getNonReferenceType())
          ->getAsCXXRecordDecl();
  if (const auto *Owner =
          dyn_cast_or_null<ClassTemplateSpecializationDecl>(Class);
      Owner && Owner->isInStdNamespace() && Owner->getName() == "unique_ptr")
    return deletionOf(Owner->getTemplateArgs()[0].getAsType(), Unit);
  if (Class && Class->hasDefinition() && !Class->hasTrivialDestructor())
    addDirect(Class->getDestructor(), /*IsVirtual=*/false, Unit, Targets);
  return Targets;
}

/// Returns the callee and the arguments of a call or a construction.
static std::pair<const FunctionDecl *, ArrayRef<const Expr *>>
invocationAt(const Stmt &S) {
  if (const auto *Call = dyn_cast<CallExpr>(&S))
    return {Call->getDirectCallee(), argumentsOf(*Call)};
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(&S))
    return {Construction->getConstructor(),
            {Construction->getArgs(), Construction->getNumArgs()}};
  return {};
}

/// Whether the function that has \p Parameter does nothing with it but call it.
static bool isOnlyCalled(const ParmVarDecl &Parameter,
                         const UnitContext &Unit) {
  int OtherUses = 0;
  for (const Stmt *S :
       FunctionBody(Unit, *cast<FunctionDecl>(Parameter.getDeclContext()))
           .Statements) {
    const auto *Name = dyn_cast<DeclRefExpr>(S);
    OtherUses += (Name && Name->getDecl() == &Parameter) -
                 (parameterCalledBy(*S) == &Parameter);
  }
  return OtherUses == 0;
}

/// Maps each argument of the call \p S to the parameter that receives it, if
/// the body of the callee is certain and visible.
static void
addReceivers(const Stmt &S, const UnitContext &Unit,
             llvm::SmallDenseMap<const Stmt *, const ParmVarDecl *> &To) {
  auto [Callee, Arguments] = invocationAt(S);
  if (Callee && !isVirtualCall(cast<Expr>(S)) && Callee->getBody(Callee) &&
      !Unit.isLibraryFunction(*Callee))
    for (auto [Argument, Parameter] :
         llvm::zip(Arguments, Callee->parameters()))
      if (!Argument->getType()->isArithmeticType())
        To[Argument->IgnoreImplicit()] = Parameter;
}

std::vector<EscapedFunction> escapesIn(ArrayRef<const Stmt *> Statements,
                                       const UnitContext &Unit) {
  std::vector<EscapedFunction> Escaped;
  llvm::SmallDenseMap<const Stmt *, const ParmVarDecl *> Receivers;
  StoredPointers Stored;
  auto HolderOf = [&](const Stmt *Value) -> const ValueDecl * {
    const ParmVarDecl *Receiver = Receivers.lookup(Value);
    if (Receiver && isOnlyCalled(*Receiver, Unit))
      return Receiver;
    return Stored.lookup(Value);
  };
  auto Add = [&](const Stmt *At, ArrayRef<const FunctionDecl *> Found,
                 bool StartsThread) {
    for (const FunctionDecl *Function : Found)
      if (!Function->hasAttr<CUDAGlobalAttr>())
        Escaped.push_back({Function, StartsThread, HolderOf(At)});
  };

  // This holds the callee expressions. Naming a function there is no escape.
  llvm::SmallPtrSet<const Stmt *, 16> CalleeExprs;
  for (const Stmt *S : Statements) {
    addReceivers(*S, Unit, Receivers);
    addStoredPointers(*S, Stored);
    if (isa<CallExpr, RecoveryExpr>(S) || CalleeExprs.contains(S)) {
      if (!S->children().empty())
        CalleeExprs.insert(*S->child_begin());
    } else if (const auto *Name = dyn_cast<DeclRefExpr>(S)) {
      if (const auto *Function = dyn_cast<FunctionDecl>(Name->getDecl()))
        Add(S, Function, /*StartsThread=*/false);
    }

    auto [Callee, Arguments] = invocationAt(*S);
    if (const auto *Conversion = dyn_cast_or_null<CXXConversionDecl>(Callee);
        Conversion && Conversion->getParent()->isLambda())
      Add(S, Conversion->getParent()->getLambdaCallOperator(),
          /*StartsThread=*/false);
    if (Arguments.empty() || !Callee || !Unit.isLibraryFunction(*Callee))
      continue;
    if (CallableUse Use = callableUseOf(*Callee); Use >= CallableUse::Stores)
      for (const Expr *Argument : Arguments)
        Add(S, callablesIn(*Argument, Unit), Use == CallableUse::StartsThread);
  }
  return Escaped;
}

} // namespace cutidy
