#include "checks/analysis/errorchecks/CheckMacroInterpreter.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using llvm::is_contained;

namespace cutidy {

/// A candidate that executes more statements than this is rejected.
constexpr unsigned MaxSteps = 3000;

/// Returns the index of the name that \p Code declares, or 0 if \p Code is an
/// expression.
static size_t declaredNameIn(TokenSpellings Code) {
  if (Code.empty() ||
      is_contained({"*", "&", "throw", "new", "delete", "__extension__"},
                   Code.front()))
    return 0;
  size_t Last = 0, Next = 0;
  while (Next < Code.size()) {
    bool IsAttribute =
        Next == 0 && Code[0] == "[" && Code.size() > 1 && Code[1] == "[";
    if (!isIdentifier(Code[Next]) && !IsAttribute &&
        !is_contained({"::", "*", "&", "&&"}, Code[Next]))
      break;
    Last = Next;
    Next += groupSize(Code.drop_front(Next));
    if (is_contained(
            {"decltype", "typeof", "__typeof", "__typeof__", "__attribute__"},
            Code[Last]))
      Next += groupSize(Code.drop_front(Next));
  }
  bool EndsName = Next == Code.size() ||
                  is_contained({"=", "(", "{", "[", ",", ";"}, Code[Next]);
  return Last > 0 && Next == Last + 1 && isIdentifier(Code[Last]) &&
                 Code[Last - 1] != "::" && EndsName
             ? Last
             : 0;
}

StatementShape shapeOf(TokenSpellings Code) {
  TokenSpellings First = takeStatement(Code);
  if (First.front() == "{")
    return Code.size() == 1 ? StatementShape::Block : StatementShape::Loose;
  if (!Code.empty() ||
      is_contained({"if", "switch", "for", "while", "try"}, First.front()))
    return StatementShape::Loose;
  return is_contained({"do", "return", "goto", "break", "continue"},
                      First.front())
             ? StatementShape::Statement
             : StatementShape::Expression;
}

std::variant<CheckBehavior, Rejection>
interpretCheck(const CheckInvocation &Use, const UnitContext &Unit,
               SpellingSource &Source) {
  // A variable that outlives the macro would clash with its next use.
  for (TokenSpellings Rest = Use.Code; !Rest.empty();)
    if (TokenSpellings Statement = takeStatement(Rest);
        Statement.front() != "do" && declaredNameIn(Statement))
      return Rejection::LeaksVariable;

  CheckBehavior Behavior;
  Behavior.Form = shapeOf(Use.Code);
  for (bool Fails : {false, true})
    if (auto Reason =
            CheckMacroInterpreter(Use, Unit, Source, Fails, Behavior).run())
      return *Reason;

  CheckInvocation AtExit = Use;
  AtExit.HarmlessStatus = UnloadingStatus;
  CheckBehavior Unused;
  Behavior.IsQuietAtExit =
      !CheckMacroInterpreter(AtExit, Unit, Source, /*Fails=*/false, Unused)
           .run() &&
      Unused.Handlers.empty();
  return Behavior;
}

std::optional<Rejection> CheckMacroInterpreter::run() {
  Frame Top{.Scope = &Use.Scope};
  Current = &Top;
  if (Behavior.Form == StatementShape::Expression) {
    QualType Type = executeSimple(Use.Code.drop_back()).Type;
    Behavior.YieldsVerdict = !Type.isNull() && Type->isBooleanType();
  } else {
    executeAll(Use.Code);
  }
  Current = nullptr;
  rejectIf(!HasEvaluatedStatus, Rejection::NeverEvaluatesStatus);
  rejectIf(Fails && !Behavior.ActsOnFailure && !DelegatesTest,
           Rejection::IgnoresFailure);
  rejectIf(Fails && ShowsMessage != Use.HasMessage, Rejection::MisusesMessage);
  return Rejected;
}

void CheckMacroInterpreter::noteSilentEffect() {
  rejectIf(!Fails, Rejection::ActsOnSuccess);
  Behavior.ActsOnFailure |= isCertain();
}

void CheckMacroInterpreter::noteSideEffect(ArrayRef<Value> Operands) {
  noteSilentEffect();
  Behavior.Logs = true;
  for (const Value &Operand : Operands)
    ShowsMessage |= Operand.IsMessage;
}

void CheckMacroInterpreter::noteStop(StopKind Kind) {
  noteSilentEffect();
  Behavior.OnFailure |=
      {.Exits = Kind == StopKind::Exits, .Throws = Kind == StopKind::Throws};
  HasStopped |= isCertain();
}

void CheckMacroInterpreter::runUncertain(llvm::function_ref<void()> Run) {
  llvm::SaveAndRestore Uncertain(UncertainDepth, UncertainDepth + 1);
  Run();
}

void CheckMacroInterpreter::branch(const Value &Condition,
                                   llvm::function_ref<void(bool)> Run) {
  if (!Condition.Number) {
    runUncertain([&] {
      Run(true);
      Run(false);
    });
    return;
  }
  bool Holds = *Condition.Number != 0;
  if (Condition.IsApproximate) {
    // An early return for a rare status, such as "not ready", does not make the
    // handling of the other failures uncertain.
    llvm::SaveAndRestore KeepCertainty(Current->MayHaveReturned);
    runUncertain([&] { Run(!Holds); });
  }
  Run(Holds);
}

void CheckMacroInterpreter::executeAll(TokenSpellings Statements) {
  while (!Statements.empty() && !isFinished())
    execute(takeStatement(Statements));
}

void CheckMacroInterpreter::execute(TokenSpellings Statement) {
  rejectIf(++Steps > MaxSteps, Rejection::TooComplex);
  if (Statement.empty() || Statement.back() == ":" || isFinished())
    return;
  StringRef First = Statement.front();
  TokenSpellings Rest = Statement.drop_front();
  if (First == "{")
    executeAll(takeGroup(Statement));
  else if (First == "try")
    executeAll(takeGroup(Rest));
  else if (First == "if")
    executeIf(Rest);
  else if (First == "switch")
    executeSwitch(Rest);
  else if (is_contained({"do", "for", "while"}, First))
    executeLoop(Statement);
  else if (is_contained({"return", "goto", "break", "continue"}, First))
    executeJump(Statement.drop_back(Statement.back() == ";"));
  else if (First != "using" && First != "static_assert")
    executeSimple(Statement.drop_back(Statement.back() == ";"));
}

void CheckMacroInterpreter::executeIf(TokenSpellings Rest) {
  Rest = Rest.drop_while(
      [](StringRef Spelling) { return Spelling == "constexpr"; });
  TokenSpellings Header = takeGroup(Rest);
  if (size_t End = findOutsideGroups(Header, {";"}); End < Header.size()) {
    executeSimple(Header.take_front(End));
    Header = Header.drop_front(End + 1);
  }
  Value Condition = executeSimple(Header);
  rejectIf(Condition.IsMessage, Rejection::MisusesMessage);
  TokenSpellings Then = takeStatement(Rest);
  TokenSpellings Else = Rest.drop_front(!Rest.empty());
  branch(Condition, [&](bool Holds) { execute(Holds ? Then : Else); });
}

void CheckMacroInterpreter::executeSwitch(TokenSpellings Rest) {
  Value Subject = executeSimple(takeGroup(Rest));
  TokenSpellings Body = takeGroup(Rest), Taken;
  bool Matches = false;
  for (TokenSpellings Remaining = Body; !Remaining.empty() && !Matches;) {
    TokenSpellings Label = takeStatement(Remaining);
    if (Label.front() == "case" && Label.size() > 2)
      Matches = compare(Subject, "==", evaluate(Label.drop_front().drop_back()))
                    .Number == 1;
    if (Matches || Label.front() == "default")
      Taken = Remaining;
  }

  llvm::SaveAndRestore InSwitch(Current->OpenLoops, Current->OpenLoops + 1);
  if (!Subject.Number) {
    runUncertain([&] { executeAll(Body); });
    return;
  }
  // The failure under test is arbitrary, so any other case may run as well.
  if (Fails && Subject.IsStatus) {
    llvm::SaveAndRestore KeepCertainty(Current->MayHaveReturned);
    runUncertain([&] { executeAll(Body); });
  }
  executeAll(Taken);
  Current->HasBroken = false;
}

void CheckMacroInterpreter::executeLoop(TokenSpellings Statement) {
  llvm::SaveAndRestore InLoop(Current->OpenLoops, Current->OpenLoops + 1);
  TokenSpellings Rest = Statement.drop_front(), Header, Body;
  if (Statement.front() == "do") {
    Body = takeStatement(Rest);
    Rest = Rest.drop_front(!Rest.empty());
    Header = takeGroup(Rest);
    if (!Header.empty() && is_contained({"0", "false"}, Header.back())) {
      execute(Body);
      Current->HasBroken = false;
      return;
    }
  } else {
    Header = takeGroup(Rest);
    Body = Rest;
  }
  runUncertain([&] {
    executeAll(Header);
    execute(Body);
  });
}

void CheckMacroInterpreter::executeJump(TokenSpellings Statement) {
  StringRef Kind = Statement.front();
  TokenSpellings Operand = Statement.drop_front();
  if (Kind == "break" || Kind == "continue") {
    rejectIf(Current->OpenLoops == 0, Rejection::JumpsInCallersLoop);
    Current->HasBroken |= UncertainDepth == 0;
    return;
  }

  Value Result = Kind == "return" ? evaluate(Operand) : Value();
  if (Current->Depth == 0 && !Current->IsLambda) {
    rejectIf(Result.IsMessage, Rejection::MisusesMessage);
    noteSilentEffect();
    Behavior.OnFailure.Leaves = true;
    if (Kind == "return")
      Behavior.Returns.push_back(
          {Operand.empty() ? Unit.AST.VoidTy : Result.Type, Result.Number,
           Result.IsStatus});
    else if (!Operand.empty())
      Behavior.Labels.insert(Operand.front());
  } else if (Kind == "goto") {
    Current->MayHaveReturned = true;
    return;
  }
  Current->Result = isCertain() ? Result : Value();
  (UncertainDepth == 0 ? Current->HasReturned : Current->MayHaveReturned) =
      true;
}

CheckMacroInterpreter::Value
CheckMacroInterpreter::executeSimple(TokenSpellings Code) {
  size_t Name = declaredNameIn(Code);
  if (Name == 0)
    return evaluate(Code);
  Value Last;
  for (TokenSpellings Declarator : splitAtCommas(Code.drop_front(Name)))
    Last = declare(Code.take_front(Name), Declarator.drop_until(isIdentifier));
  return Last;
}

CheckMacroInterpreter::Value
CheckMacroInterpreter::declare(TokenSpellings Type, TokenSpellings Declarator) {
  if (Declarator.empty())
    return {};
  StringRef Name = Declarator.front();
  // The name is in scope in its own initializer.
  Current->Locals[Name] = {};
  if (Current->Depth == 0 && !HasEvaluatedStatus)
    Behavior.ShadowedNames.insert(Name);

  TokenSpellings Rest = Declarator.drop_front();
  Value Initial;
  if (size_t Equals = findOutsideGroups(Rest, {"="}); Equals < Rest.size())
    Initial = evaluate(Rest.drop_front(Equals + 1));
  else if (!Rest.empty() && Rest.front() != "[")
    Initial = evaluate(takeGroup(Rest));
  Initial = convert(Initial, typeNamed(Type, *Current->Scope));
  // A static variable keeps its value between uses, so that is not known.
  if (is_contained(Type, "static"))
    Initial.Number.reset();
  return Current->Locals[Name] = Initial;
}

} // namespace cutidy
