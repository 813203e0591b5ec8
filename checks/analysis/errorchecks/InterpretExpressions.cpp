#include "checks/analysis/Expressions.h"
#include "checks/analysis/errorchecks/CheckMacroInterpreter.h"

using namespace clang;
using llvm::is_contained;

namespace cutidy {

CheckMacroInterpreter::Value CheckMacroInterpreter::evaluateStatus() {
  Behavior.RepeatsStatus |= HasEvaluatedStatus;
  rejectIf(HasEvaluatedStatus ? !Fails : !isCertain(),
           Rejection::EvaluatesStatusUnreliably);
  HasEvaluatedStatus = true;
  return {.Number = Fails ? Use.Lib.arbitraryFailure() : Use.HarmlessStatus,
          .IsStatus = true,
          .Type = typeNamed(Use.Lib.Type, Use.Scope)};
}

CheckMacroInterpreter::Value CheckMacroInterpreter::convert(Value Operand,
                                                            QualType Type) {
  if (Type.isNull() || Type->isDependentType())
    return Operand;
  Type = Type.getNonReferenceType();
  if (Operand.IsMessage)
    rejectIf(!Type->isPointerType() && !Type->isRecordType(),
             Rejection::MisusesMessage);
  if (Operand.IsStatus) {
    const Library *TypeLibrary = Unit.Statuses.libraryOf(Type);
    Behavior.NamesLibrary |= TypeLibrary == &Use.Lib;
    rejectIf(TypeLibrary ? TypeLibrary != &Use.Lib : Type->isPointerType(),
             Rejection::WrongStatusType);
  }
  if (Type->isBooleanType() && Operand.Number)
    Operand = {.Number = *Operand.Number != 0,
               .IsApproximate = Operand.IsApproximate};
  Operand.Type = Type;
  return Operand;
}

CheckMacroInterpreter::Values
CheckMacroInterpreter::evaluateList(TokenSpellings Code) {
  Values List;
  for (TokenSpellings Element : splitAtCommas(Code))
    List.push_back(evaluate(Element));
  return List;
}

CheckMacroInterpreter::Value
CheckMacroInterpreter::evaluate(TokenSpellings Code) {
  if (Code.empty() || Rejected)
    return {};
  if (Code.front() == "throw") {
    noteSideEffect(evaluate(Code.drop_front()));
    noteStop(StopKind::Throws);
    return {};
  }

  TokenSpellings Left, Right;
  StringRef Operator;
  auto SplitsAt = [&](TokenSpellings Operators) {
    // An operator at the start is a unary one.
    size_t First = groupSize(Code);
    size_t At = First + findOutsideGroups(Code.drop_front(First), Operators);
    if (At == Code.size())
      return false;
    Left = Code.take_front(At);
    Operator = Code[At];
    Right = Code.drop_front(At + 1);
    return true;
  };
  if (SplitsAt({","})) {
    Value Before = evaluate(Left), After = evaluate(Right);
    After.IsMessage |= Before.IsMessage;
    return After;
  }
  if (SplitsAt({"?", "=", "|=", "&=", "+=", "-="}))
    return Operator == "?" ? evaluateConditional(Left, Right)
                           : assign(Left, Operator, Right);
  if (SplitsAt({"||"}) || SplitsAt({"&&"}))
    return evaluateLogical(Left, Operator == "||", Right);
  if (SplitsAt({"==", "!="}) || SplitsAt({"<", ">", "<=", ">="})) {
    Value First = evaluate(Left);
    return compare(First, Operator, evaluate(Right));
  }
  if (SplitsAt({"<<"}) || SplitsAt({"+", "-", "*", "/", "%", "|", "&", ">>"})) {
    Value First = evaluate(Left);
    if (First.IgnoresText)
      return {};
    Value Second = evaluate(Right);
    if (Operator == "<<" && !First.Number)
      noteSideEffect({First, Second});
    return {.IsMessage = First.IsMessage || Second.IsMessage};
  }
  return evaluateUnary(Code);
}

CheckMacroInterpreter::Value
CheckMacroInterpreter::assign(TokenSpellings Target, StringRef Operator,
                              TokenSpellings Code) {
  Value Result = evaluate(Code);
  while (Target.size() > 2 && Target.front() == "(" &&
         groupSize(Target) == Target.size())
    Target = Target.drop_front().drop_back();
  bool IsName = Target.size() == 1 && isIdentifier(Target.front());
  bool IsLocal = IsName && Current->Locals.contains(Target.front());
  Result = convert(Result, evaluate(Target).Type);
  // A macro may keep the status in a variable of the function that uses it.
  if (!IsLocal && !(IsName && Result.IsStatus && Operator == "="))
    noteSilentEffect();
  else if (!IsLocal && Current->Depth == 0)
    Behavior.AssignedVariables.insert(Target.front());
  if (Operator != "=")
    Result = {.IsMessage = Result.IsMessage};
  if (IsName)
    Current->Locals[Target.front()] = UncertainDepth == 0 ? Result : Value();
  return Result;
}

CheckMacroInterpreter::Value
CheckMacroInterpreter::evaluateConditional(TokenSpellings Condition,
                                           TokenSpellings Arms) {
  size_t Colon = findOutsideGroups(Arms, {":"});
  Value Test = evaluate(Condition), Result;
  branch(Test, [&](bool Holds) {
    Result =
        evaluate(Holds ? Arms.take_front(Colon)
                       : Arms.drop_front(std::min(Colon + 1, Arms.size())));
  });
  if (!Test.Number)
    Result.Number.reset();
  return Result;
}

CheckMacroInterpreter::Value
CheckMacroInterpreter::evaluateLogical(TokenSpellings Left, bool IsOr,
                                       TokenSpellings Right) {
  Value First = evaluate(Left), Second;
  branch(First, [&](bool Holds) {
    if (Holds != IsOr)
      Second = evaluate(Right);
  });
  auto Decides = [&](const Value &Side) {
    return Side.Number && (*Side.Number != 0) == IsOr;
  };
  Value Result{.IsApproximate = First.IsApproximate || Second.IsApproximate,
               .Type = Unit.AST.BoolTy};
  if (Decides(First) || Decides(Second))
    Result.Number = IsOr;
  else if (First.Number && Second.Number)
    Result.Number = !IsOr;
  return Result;
}

CheckMacroInterpreter::Value
CheckMacroInterpreter::compare(Value Left, StringRef Operator, Value Right) {
  Value Result{.IsApproximate = Left.IsApproximate || Right.IsApproximate,
               .Type = Unit.AST.BoolTy};
  for (auto [Status, Other] : {std::pair(Left, Right), std::pair(Right, Left)})
    if (Status.IsStatus && !Other.IsStatus) {
      convert(Status, Other.Type);
      Result.IsApproximate |= Fails && Other.Number != 0;
    }
  if (!Left.Number || !Right.Number)
    return Result;
  if (*Left.Number == *Right.Number)
    Result.Number = Operator != "!=" && Operator.ends_with("=");
  else
    Result.Number = Operator == "!=" ||
                    Operator[0] == (*Left.Number < *Right.Number ? '<' : '>');
  return Result;
}

CheckMacroInterpreter::Value
CheckMacroInterpreter::evaluateUnary(TokenSpellings Code) {
  StringRef First = Code.front();
  if (First == "__extension__")
    return evaluate(Code.drop_front());
  if (is_contained({"!", "-", "+", "~", "*", "&", "++", "--"}, First)) {
    Value Operand = evaluate(Code.drop_front());
    if (First == "!" && Operand.Number)
      return {.Number = *Operand.Number == 0,
              .IsApproximate = Operand.IsApproximate,
              .Type = Unit.AST.BoolTy};
    if (First == "++" || First == "--")
      noteSideEffect();
    if (First == "-" && Operand.Number)
      return {.Number = -*Operand.Number, .Type = Operand.Type};
    return {};
  }

  Value Result = evaluatePrimary(Code);
  while (!Code.empty()) {
    if (Code.size() > 2 && is_contained({".", "->"}, Code[0]) &&
        Code[2] == "(") {
      StringRef Method = Code[1];
      Code = Code.drop_front(2);
      Result = {.IsMessage = Result.IsMessage,
                .Type = callMethod(Result, Method, takeGroup(Code)).Type};
      continue;
    }
    if (is_contained({"(", "++", "--"}, Code.front()))
      noteSideEffect(evaluateList(takeGroup(Code)));
    else
      evaluate(takeGroup(Code));
    Result = {.IsMessage = Result.IsMessage};
  }
  return Result;
}

/// Evaluates the primary expression at the start of \p Code, and removes it. A
/// C-style cast consumes all of \p Code.
CheckMacroInterpreter::Value
CheckMacroInterpreter::evaluatePrimary(TokenSpellings &Code) {
  StringRef First = Code.front();
  if (First == "(") {
    TokenSpellings Inside = takeGroup(Code);
    if (!Inside.empty() && Inside.front() == "{") {
      executeAll(Inside);
      return {};
    }
    if (Code.empty() || Inside.empty() || Inside.front() == "*" ||
        is_contained({".", "->", "[", "++", "--"}, Code.front()))
      return evaluate(Inside);
    return convert(evaluate(std::exchange(Code, {})),
                   typeNamed(Inside, *Current->Scope));
  }
  if (First == "{")
    return evaluate(takeGroup(Code));
  if (First == "[")
    return callLambda(std::exchange(Code, {}));
  if (First.ends_with("_cast") && Code.size() > 1 && Code[1] == "<") {
    TokenSpellings Type = takeGroup(Code);
    return convert(evaluate(takeGroup(Code)),
                   typeNamed(Type.drop_front(!Type.empty()), *Current->Scope));
  }
  if (is_contained({"sizeof", "decltype", "noexcept", "alignof"}, First)) {
    Code = {};
    return {};
  }
  if (First == MessageToken || First == "__FILE__" || First.ends_with("\"")) {
    // Adjacent string literals are concatenated.
    bool IsMessage = is_contained(std::exchange(Code, {}), MessageToken);
    return {.IsMessage = IsMessage, .IsText = true};
  }

  size_t Size = First == "::" ? 0 : groupSize(Code);
  while (Size + 1 < Code.size() && Code[Size] == "::")
    Size += 1 + groupSize(Code.drop_front(Size + 1));
  TokenSpellings Name = Code.take_front(std::max<size_t>(Size, 1));
  Code = Code.drop_front(Name.size());
  if (!Code.empty() && (Code.front() == "(" || Code.front() == "{"))
    return call(Name, takeGroup(Code));
  return evaluateName(Name);
}

CheckMacroInterpreter::Value
CheckMacroInterpreter::evaluateName(TokenSpellings Name) {
  StringRef First = Name.front();
  if (First == StatusToken)
    return evaluateStatus();
  if (First == "true" || First == "false")
    return {.Number = First == "true", .Type = Unit.AST.BoolTy};
  if (First == "nullptr" || First == "__null")
    return {.Number = 0, .Type = Unit.AST.VoidPtrTy};
  if (int64_t Number = 0; !First.rtrim("uUlL").getAsInteger(0, Number))
    return {.Number = Number, .Type = Unit.AST.IntTy};
  if (auto Local = Current->Locals.find(First); Local != Current->Locals.end())
    return Local->second;
  if (First != "::" &&
      (!isIdentifier(First) || First.starts_with("__") ||
       Unit.AST.Idents.get(First).getTokenID() != tok::identifier))
    return {};

  Declarations Found = lookUp(Name, *Current->Scope);
  if (Found.empty()) {
    // A name in capitals is a constant or macro of a missing header, as in
    // `LOG(FATAL)`.
    if (Unit.Parse.LacksAHeader && First == First.upper())
      Behavior.OnFailure.Exits |= Fails && First.contains("FATAL");
    else if (Current->Depth == 0)
      Behavior.RequiredVariables.insert(Name.back());
    return {};
  }
  if (Current->Depth == 0)
    Behavior.ReferencedDecls.insert(Found.front());
  if (const auto *Constant = dyn_cast<EnumConstantDecl>(Found.front()))
    return {.Number = Constant->getInitVal().tryExtValue(),
            .Type = Unit.AST.getCanonicalTagType(
                cast<EnumDecl>(Constant->getDeclContext()))};
  const auto *Variable = dyn_cast<VarDecl>(Found.front());
  if (Variable && Variable->getType().isConstQualified() && Variable->getInit())
    return {.Number = constantOf(*Variable->getInit(), Unit.AST),
            .Type = Variable->getType()};
  const auto *Typed = dyn_cast<ValueDecl>(Found.front());
  return {.Type = Typed ? Typed->getType() : QualType()};
}

} // namespace cutidy
