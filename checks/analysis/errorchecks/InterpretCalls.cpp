#include "checks/analysis/BrokenCode.h"
#include "checks/analysis/Effects.h"
#include "checks/analysis/Expressions.h"
#include "checks/analysis/FunctionRoles.h"
#include "checks/analysis/UnresolvedNames.h"
#include "checks/analysis/errorchecks/BrokenChecks.h"
#include "checks/analysis/errorchecks/CheckMacroInterpreter.h"
#include "clang/AST/DeclCXX.h"
#include "llvm/Support/SaveAndRestore.h"
#include <functional>

using namespace clang;
using llvm::is_contained;

namespace cutidy {

constexpr unsigned MaxCallDepth = 6;

/// Whether the destructor of \p Type never returns, like that of a fatal log
/// message.
static bool stopsWhenDestroyed(QualType Type) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  return Class && Class->hasDefinition() && Class->isAnyDestructorNoReturn();
}

CheckMacroInterpreter::Value
CheckMacroInterpreter::call(TokenSpellings Name, TokenSpellings Arguments) {
  StringRef Last = Name.back();
  if (Last == "assert" || Last.starts_with("__assert")) {
    // An assert may stop the program, but NDEBUG removes it, so a check cannot
    // rely on it.
    runUncertain([&] { evaluateList(Arguments); });
    Behavior.OnFailure.Exits |= Fails;
    return {};
  }
  Values ArgumentValues = evaluateList(Arguments);
  Value First = ArgumentValues.empty() ? Value() : ArgumentValues.front();
  if (Last == "__builtin_expect" || Last == "void" || Last == "unsigned")
    return First;
  if (isRuntimeMacro(Last)) {
    callRuntimeMacro(Last, First);
    return {};
  }
  // This goes by the name, as a lookup does not find Clang's builtins.
  Role CalleeRole = roleOfName(Last);
  std::optional<int64_t> LastArgument = lastNumberOf(ArgumentValues);
  if (endsProgram(CalleeRole, LastArgument)) {
    noteSideEffect(ArgumentValues);
    Behavior.RaisesInHost = CalleeRole == Role::RaisesInHost;
    noteStop(Behavior.RaisesInHost ? StopKind::Throws : StopKind::Exits);
    return {};
  }
  // A signal that is not known may be fatal.
  Behavior.OnFailure.Exits |= CalleeRole == Role::SendsSignal && !LastArgument;

  Declarations Found = lookUp(Name, *Current->Scope);
  if (llvm::none_of(Found, llvm::IsaPred<FunctionDecl>)) {
    QualType Type = typeNamed(Name, *Current->Scope);
    if (!Type.isNull() && !Type->isRecordType())
      return convert(First, Type);
    if (Found.empty() && Type.isNull() && Unit.Parse.LacksAHeader &&
        !Current->Locals.contains(Last) && reactionByName(Last).isFatal())
      return callUnresolved(Last, ArgumentValues);
    // This calls a constructor, or a function through a pointer.
    evaluateName(Name);
    noteSideEffect(ArgumentValues);
    if (!Type.isNull() && stopsWhenDestroyed(Type))
      noteStop(StopKind::Exits);
    return {.Type = Type};
  }

  return callOneOf(Found, ArgumentValues);
}

CheckMacroInterpreter::Value
CheckMacroInterpreter::callUnresolved(StringRef Name, const Values &Arguments) {
  Reaction Guess = reactionByName(Name);
  // Nothing tells what it would return, or where it would jump.
  rejectIf(Guess.Leaves, Rejection::TooComplex);
  if (!Fails && soundsLikeAssertion(Name) && !Arguments.empty() &&
      (Arguments.front().Number == 1 ||
       llvm::any_of(Arguments, std::mem_fn(&Value::IsStatus))))
    return {.IgnoresText = true};
  noteSideEffect(Arguments);
  Behavior.OnFailure |= Guess;
  return {};
}

/// Returns the class that \p Type is, or points or refers to, or null.
static const CXXRecordDecl *classBehind(QualType Type) {
  if (Type.isNull())
    return nullptr;
  Type = Type.getNonReferenceType();
  return Type->isPointerType() ? Type->getPointeeCXXRecordDecl()
                               : Type->getAsCXXRecordDecl();
}

CheckMacroInterpreter::Value
CheckMacroInterpreter::callMethod(const Value &Object, StringRef Name,
                                  TokenSpellings Arguments) {
  Values ArgumentValues = evaluateList(Arguments);
  noteSideEffect(ArgumentValues);
  const CXXRecordDecl *Class = classBehind(Object.Type);
  if (Rejected || !Class || !Class->hasDefinition() ||
      !Unit.isProjectCode(Class->getLocation()))
    return {};
  // A method is followed only to learn whether it stops. One that is too hard
  // to follow, as a logger's often is, does not spoil the check.
  llvm::SaveAndRestore KeepVerdict(Rejected);
  Declarations Found = membersOf(*Class, Name);
  llvm::erase_if(Found, [](const NamedDecl *Member) {
    const auto *Method = dyn_cast<CXXMethodDecl>(Member);
    return !Method || Method->isPureVirtual();
  });
  return callOneOf(Found, ArgumentValues);
}

CheckMacroInterpreter::Value
CheckMacroInterpreter::callOneOf(const Declarations &Found,
                                 Values ArgumentValues) {
  const FunctionDecl *Callee = overloadFor(Found, ArgumentValues);
  if (!Callee) {
    rejectIf(llvm::any_of(ArgumentValues, std::mem_fn(&Value::IsStatus)),
             Rejection::WrongStatusType);
    noteSideEffect(ArgumentValues);
    return {};
  }
  for (auto [Argument, Parameter] :
       llvm::zip(ArgumentValues, Callee->parameters()))
    Argument = convert(Argument, Parameter->getType());
  Behavior.Calls.insert(Callee->getCanonicalDecl());
  if (Current->Depth == 0)
    Behavior.ReferencedDecls.insert(Callee);

  Value Result;
  const FunctionDecl *Definition = nullptr;
  if (neverReturns(*Callee, lastNumberOf(ArgumentValues))) {
    noteSideEffect(ArgumentValues);
    noteStop(stopKindOf(*Callee));
    if (!Callee->isDefined() && !Unit.isLibraryFunction(*Callee))
      Behavior.Handlers.insert(Callee->getCanonicalDecl());
    else if (stopKindOf(*Callee) == StopKind::Unknown)
      Behavior.OnFailure |= Reaction::unknownStop();
  } else if (Unit.isLibraryFunction(*Callee)) {
    Result = callLibrary(*Callee, ArgumentValues);
  } else if (Callee->getBody(Definition)) {
    Result = callDefinition(*Definition, ArgumentValues);
  } else {
    callExternal(*Callee, ArgumentValues);
  }
  if (!Callee->getReturnType()->isDependentType())
    Result.Type = Callee->getReturnType();
  return Result;
}

/// Only a lambda that is invoked immediately can be interpreted.
CheckMacroInterpreter::Value
CheckMacroInterpreter::callLambda(TokenSpellings Code) {
  Code = Code.drop_front(groupSize(Code));
  TokenSpellings Parameters =
      !Code.empty() && Code.front() == "(" ? takeGroup(Code) : TokenSpellings();
  Code = Code.drop_front(findOutsideGroups(Code, {"{"}));
  TokenSpellings Body = takeGroup(Code);
  if (Code.empty() || Code.front() != "(") {
    rejectIf(true, Rejection::TooComplex);
    return {};
  }

  Values Arguments = evaluateList(takeGroup(Code));
  Frame Inner{.Scope = Current->Scope,
              .Depth = Current->Depth,
              .Locals = Current->Locals,
              .IsLambda = true};
  for (auto [Parameter, Argument] :
       llvm::zip(splitAtCommas(Parameters), Arguments))
    if (!Parameter.empty())
      Inner.Locals[Parameter.back()] =
          convert(Argument, typeNamed(Parameter.drop_back(), *Inner.Scope));
  return executeIn(Inner, Body);
}

CheckMacroInterpreter::Value
CheckMacroInterpreter::executeIn(Frame &Inner, TokenSpellings Body) {
  llvm::SaveAndRestore Uncertain(UncertainDepth, UncertainDepth + !isCertain());
  llvm::SaveAndRestore Entered(Current, &Inner);
  executeAll(Body);
  return Inner.Result;
}

void CheckMacroInterpreter::callRuntimeMacro(StringRef Macro, Value Status) {
  if (Macro.contains("_LAUNCH") && Use.IsForLaunch)
    Status = evaluateStatus();
  rejectIf(!Status.IsStatus || Use.Lib.isConfigured(),
           Rejection::WrongStatusType);
  Behavior.NamesLibrary = true;
  if (!Fails)
    return;
  noteSideEffect();
  Behavior.ClearsLastError = !Macro.ends_with("_KEEP");
  if (Macro.ends_with("_RETURN")) {
    Behavior.OnFailure.Leaves = true;
    Behavior.Returns.push_back({Status.Type, Status.Number, /*IsStatus=*/true});
  } else if (Macro.starts_with("CUTIDY_CHECK")) {
    noteStop(Macro.ends_with("_THROW") ? StopKind::Throws : StopKind::Exits);
  }
}

const FunctionDecl *
CheckMacroInterpreter::overloadFor(const Declarations &Found,
                                   const Values &Arguments) const {
  // This ranks how well a parameter accepts the status, with 0 for not at all.
  auto FitOf = [&](QualType Type) {
    if (const Library *TypeLibrary = Unit.Statuses.libraryOf(Type))
      return TypeLibrary == &Use.Lib ? 3 : 0;
    return Type->isDependentType()                        ? 2
           : Type.getNonReferenceType()->isEnumeralType() ? 0
                                                          : 1;
  };
  const FunctionDecl *Best = nullptr;
  int BestFit = 0;
  for (const NamedDecl *Candidate : Found) {
    const auto *Function = dyn_cast<FunctionDecl>(Candidate);
    if (!Function || Function->isDeleted() ||
        Arguments.size() < Function->getMinRequiredArguments())
      continue;
    ArrayRef<ParmVarDecl *> Parameters = Function->parameters();
    if (Arguments.size() > Parameters.size() && !Function->isVariadic() &&
        (Parameters.empty() || !Parameters.back()->isParameterPack()))
      continue;
    int Fit = 3;
    for (auto [Argument, Parameter] : llvm::zip(Arguments, Parameters))
      if (Argument.IsStatus)
        Fit = std::min(Fit, FitOf(Parameter->getType()));
    if (Fit > BestFit)
      std::tie(Best, BestFit) = std::pair(Function, Fit);
  }
  return Best;
}

/// Whether \p Function turns a status into text, like cublasGetStatusString or
/// a project's function with a similar signature.
static bool describesStatus(const FunctionDecl &Function,
                            const StatusTypes &Statuses) {
  return roleOf(&Function) == Role::Describes ||
         (Function.getNumParams() == 1 &&
          Function.getReturnType()->isPointerType() &&
          Statuses.libraryOf(Function.getParamDecl(0)->getType()));
}

CheckMacroInterpreter::Value
CheckMacroInterpreter::callLibrary(const FunctionDecl &Callee,
                                   const Values &Arguments) {
  Role CalleeRole = roleOf(&Callee);
  if (readsLastError(CalleeRole)) {
    Behavior.ClearsLastError |= CalleeRole == Role::TakesLastError;
    if (Use.IsForLaunch && !HasEvaluatedStatus)
      return evaluateStatus();
    rejectIf(!Fails && !Use.IsForLaunch, Rejection::ClearsLastError);
    return {};
  }
  if (waitsForAllWork(&Callee)) {
    rejectIf(Use.IsForLaunch && !HasEvaluatedStatus && !keepsLastError(Unit),
             Rejection::ClearsLastError);
    Behavior.Waits |= !Fails;
    return {.Number = 0};
  }
  if (!describesStatus(Callee, Unit.Statuses))
    noteSideEffect(Arguments);
  return {};
}

void CheckMacroInterpreter::callExternal(const FunctionDecl &Callee,
                                         const Values &Arguments) {
  if (describesStatus(Callee, Unit.Statuses))
    return;
  // A function that is passed the status even on success is assumed to test it.
  // The run with a success comes first, and leaves such a function in Handlers.
  bool TestsStatus =
      (!Fails || Behavior.Handlers.contains(Callee.getCanonicalDecl())) &&
      llvm::any_of(Arguments,
                   [](const Value &Argument) { return Argument.IsStatus; });
  // A function may fetch the last error if it is told where it is called from,
  // or if it sounds like a check and is given nothing to check.
  bool SoundsLikeCheck = looksLikeCheckName(plainNameOf(&Callee));
  if (Use.IsForLaunch && !HasEvaluatedStatus &&
      (Arguments.empty()
           ? SoundsLikeCheck
           : llvm::any_of(Arguments, std::mem_fn(&Value::IsText)))) {
    evaluateStatus();
    TestsStatus = Behavior.DelegatesRead = Behavior.ClearsLastError = true;
  }
  if (!TestsStatus && !Fails && SoundsLikeCheck &&
      Callee.getReturnType()->isVoidType())
    Behavior.OtherChecks.insert(Callee.getCanonicalDecl());
  if (!TestsStatus && Behavior.OtherChecks.contains(Callee.getCanonicalDecl()))
    return;
  Behavior.Handlers.insert(Callee.getCanonicalDecl());
  Behavior.Logs = true;
  if (!TestsStatus) {
    noteSideEffect(Arguments);
    return;
  }
  DelegatesTest |= isCertain();
  for (const Value &Argument : Arguments)
    ShowsMessage |= Argument.IsMessage;
}

CheckMacroInterpreter::Value
CheckMacroInterpreter::callDefinition(const FunctionDecl &Definition,
                                      const Values &Arguments) {
  TokenSpellings Body;
  if (Current->Depth < MaxCallDepth)
    Body = Source.bodyOf(Definition);
  if (Body.empty()) {
    noteSideEffect(Arguments);
    Behavior.OnFailure |= Reaction::unknownStop();
    return {};
  }

  if (Fails)
    Behavior.OnFailure |= unseenStopsIn(Definition, Unit);
  Frame Inner{.Scope = Definition.getDeclContext(),
              .Depth = Current->Depth + 1};
  for (auto [Index, Parameter] : llvm::enumerate(Definition.parameters())) {
    Value &Bound = Inner.Locals[Parameter->getName()];
    const ParmVarDecl *Latest =
        Definition.getMostRecentDecl()->getParamDecl(Index);
    if (Index < Arguments.size())
      Bound = Arguments[Index];
    else if (const Expr *Default = Latest->getInit();
             Default && isLastError(*Default))
      Bound = callLibrary(
          *cast<CallExpr>(Default->IgnoreParenImpCasts())->getDirectCallee(),
          {});
    else if (Default)
      Bound.Number = constantOf(*Default, Unit.AST);
  }
  const BinaryOperator *Overwrite = overwritingWaitIn(Definition, Unit);
  if (!Overwrite)
    return executeIn(Inner, Body);

  // It is judged as it will be once it is mended.
  Behavior.Overwrite = Overwrite->getBeginLoc();
  Behavior.Waits = true;
  StringRef Status = Definition.getParamDecl(0)->getName();
  std::vector<StringRef> Mended(Body.begin(), Body.end());
  Mended.insert(llvm::find(Mended, Status), {"if", "(", "!", Status, ")"});
  return executeIn(Inner, Mended);
}

} // namespace cutidy
