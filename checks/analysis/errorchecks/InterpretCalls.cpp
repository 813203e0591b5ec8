#include "checks/analysis/FailureTests.h"
#include "checks/analysis/FunctionRoles.h"
#include "checks/analysis/errorchecks/CheckMacroInterpreter.h"
#include "clang/AST/DeclCXX.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using llvm::is_contained;

namespace cutidy {

constexpr unsigned MaxCallDepth = 6;

/// As a fatal log message does, at the end of its statement.
static bool stopsWhenDestroyed(QualType Type) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  return Class && Class->hasDefinition() && Class->isAnyDestructorNoReturn();
}

CheckMacroInterpreter::Value
CheckMacroInterpreter::call(TokenSpellings Name, TokenSpellings Arguments) {
  StringRef Last = Name.back();
  if (Last == "assert" || Last.starts_with("__assert")) {
    // It may stop the program, but no check can rely on it.
    inDoubt([&] { evaluateList(Arguments); });
    Seen.Stops |= Fails;
    return {};
  }
  Values Given = evaluateList(Arguments);
  Value First = Given.empty() ? Value() : Given.front();
  if (Last == "__builtin_expect" || Last == "void" || Last == "unsigned")
    return First;
  if (isRuntimeMacro(Last)) {
    callRuntime(Last, First);
    return {};
  }
  // This goes by the name, as a lookup does not find Clang's builtins.
  Role Does = roleOfName(Last);
  std::optional<int64_t> LastArgument =
      Given.empty() ? std::nullopt : Given.back().Number;
  if (endsProgram(Does, LastArgument)) {
    act(Given);
    stop();
    return {};
  }
  // A signal that is not known may be fatal.
  Seen.Stops |= Does == Role::SendsSignal && !LastArgument;

  Declarations Found = lookUp(Name, *Current->Scope);
  if (llvm::none_of(Found, llvm::IsaPred<FunctionDecl>)) {
    QualType Type = typeNamed(Name, *Current->Scope);
    if (!Type.isNull() && !Type->isRecordType())
      return convert(First, Type);
    // A constructor, or a function behind a pointer.
    evaluateName(Name);
    act(Given);
    if (!Type.isNull() && stopsWhenDestroyed(Type))
      stop();
    return {.Type = Type};
  }

  const FunctionDecl *Callee = overloadFor(Found, Given);
  if (!Callee) {
    rejectIf(llvm::any_of(Given, std::mem_fn(&Value::IsStatus)),
             Rejection::WrongStatusType);
    act(Given);
    return {};
  }
  for (auto [Argument, Parameter] : llvm::zip(Given, Callee->parameters()))
    Argument = convert(Argument, Parameter->getType());
  Seen.Calls.insert(Callee->getCanonicalDecl());
  if (Current->Depth == 0)
    Seen.Mentions.insert(Callee);

  Value Result;
  const FunctionDecl *Definition = nullptr;
  if (neverReturns(*Callee, LastArgument)) {
    act(Given);
    stop();
  } else if (Unit.isLibraryFunction(*Callee)) {
    Result = callLibrary(*Callee, Given);
  } else if (Callee->getBody(Definition)) {
    Result = enter(*Definition, Given);
  } else {
    callElsewhere(*Callee, Given);
  }
  if (!Callee->getReturnType()->isDependentType())
    Result.Type = Callee->getReturnType();
  return Result;
}

/// Only a lambda that is called where it stands can be followed.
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
  llvm::SaveAndRestore Doubting(Doubts, Doubts + !isCertain());
  llvm::SaveAndRestore Entered(Current, &Inner);
  executeAll(Body);
  return Inner.Result;
}

void CheckMacroInterpreter::callRuntime(StringRef Macro, Value Status) {
  if (Macro.ends_with("_LAUNCH") && Use.IsForLaunch)
    Status = takeStatus();
  rejectIf(!Status.IsStatus || Use.From.isConfigured(),
           Rejection::WrongStatusType);
  Seen.NamesLibrary = true;
  if (Fails && Macro.starts_with("CUTIDY_CHECK"))
    stop();
  else if (Fails)
    act();
}

const FunctionDecl *
CheckMacroInterpreter::overloadFor(const Declarations &Found,
                                   const Values &Arguments) const {
  // How well a parameter takes the status; 0 if it does not.
  auto FitOf = [&](QualType Type) {
    if (const Library *Takes = Unit.Statuses.libraryOf(Type))
      return Takes == &Use.From ? 3 : 0;
    return Type->isDependentType()                        ? 2
           : Type.getNonReferenceType()->isEnumeralType() ? 0
                                                          : 1;
  };
  const FunctionDecl *Best = nullptr;
  int BestFit = 0;
  for (const NamedDecl *Next : Found) {
    const auto *Function = dyn_cast<FunctionDecl>(Next);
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

/// cublasGetStatusString, and the project's own of that kind.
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
  Role Does = roleOf(&Callee);
  if (Does == Role::TakesLastError || Does == Role::PeeksLastError) {
    if (Use.IsForLaunch && !HasStatus)
      return takeStatus();
    rejectIf(!Fails && !Use.IsForLaunch, Rejection::ClearsLastError);
    return {};
  }
  if (!describesStatus(Callee, Unit.Statuses))
    act(Arguments);
  return {};
}

void CheckMacroInterpreter::callElsewhere(const FunctionDecl &Callee,
                                          const Values &Arguments) {
  if (describesStatus(Callee, Unit.Statuses))
    return;
  // One that got the success too does the testing itself.
  bool Tests =
      (!Fails || Seen.Handlers.contains(Callee.getCanonicalDecl())) &&
      llvm::any_of(Arguments, [](const Value &Next) { return Next.IsStatus; });
  Seen.Handlers.insert(Callee.getCanonicalDecl());
  if (!Tests) {
    act(Arguments);
    return;
  }
  HandsOver |= isCertain();
  for (const Value &Next : Arguments)
    ShowsMessage |= Next.IsMessage;
}

CheckMacroInterpreter::Value
CheckMacroInterpreter::enter(const FunctionDecl &Definition,
                             const Values &Arguments) {
  TokenSpellings Body;
  if (Current->Depth < MaxCallDepth)
    Body = Source.bodyOf(Definition);
  if (Body.empty()) {
    act(Arguments);
    Seen.Stops = true;
    return {};
  }

  Frame Inner{.Scope = Definition.getDeclContext(),
              .Depth = Current->Depth + 1};
  for (auto [Index, Parameter] : llvm::enumerate(Definition.parameters())) {
    Value &Bound = Inner.Locals[Parameter->getName()];
    const ParmVarDecl *Latest =
        Definition.getMostRecentDecl()->getParamDecl(Index);
    if (Index < Arguments.size())
      Bound = Arguments[Index];
    else if (const Expr *Default = Latest->getInit())
      Bound.Number = constantOf(*Default, Unit.AST);
  }
  return executeIn(Inner, Body);
}

} // namespace cutidy
