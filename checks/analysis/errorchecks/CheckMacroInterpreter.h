// The abstract interpreter behind interpretCheck(), private to this folder.
// Statements are in CheckMacroInterpreter.cpp, expressions in
// InterpretExpressions.cpp and calls in InterpretCalls.cpp.
#pragma once

#include "checks/analysis/errorchecks/CheckBehavior.h"
#include "checks/analysis/errorchecks/NameLookup.h"
#include "checks/model/FunctionFacts.h"
#include "llvm/ADT/StringMap.h"

namespace cutidy {

/// Runs a candidate check with either a successful or a failed status. It
/// tracks only constants, the status and the message. It runs both sides of a
/// branch on anything else, and treats what happens there as uncertain.
class CheckMacroInterpreter {
public:
  CheckMacroInterpreter(const CheckInvocation &Use, const UnitContext &Unit,
                        SpellingSource &Source, bool Fails,
                        CheckBehavior &Behavior)
      : Use(Use), Unit(Unit), Source(Source), Fails(Fails), Behavior(Behavior) {
  }

  /// Adds what it observes to the CheckBehavior. Returns the reason if the
  /// candidate does not behave like a check.
  std::optional<Rejection> run();

private:
  /// What is known about the value of an expression.
  struct Value {
    std::optional<int64_t> Number;
    /// Whether Number holds only for most failures, as for `e != notReady`.
    bool IsApproximate = false;
    bool IsStatus = false;
    bool IsMessage = false;
    bool IsText = false;
    /// Whether it is an assertion that holds, and so skips the `<<` after it.
    bool IgnoresText = false;
    clang::QualType Type;
  };
  using Values = llvm::SmallVector<Value, 4>;
  static std::optional<int64_t> lastNumberOf(const Values &List) {
    return List.empty() ? std::nullopt : List.back().Number;
  }

  /// The macro's own code, or one call of a function.
  struct Frame {
    const clang::DeclContext *Scope = nullptr;
    /// The number of function calls that lead here. Lambdas do not count.
    unsigned Depth = 0;
    llvm::StringMap<Value> Locals;
    Value Result;
    /// Whether this is a lambda, which sees the variables of the calling frame.
    bool IsLambda = false;
    /// The number of enclosing loops and switches that a `break` could leave.
    unsigned OpenLoops = 0;
    bool HasReturned = false;
    bool MayHaveReturned = false;
    bool HasBroken = false;
  };

  void execute(TokenSpellings Statement);
  void executeAll(TokenSpellings Statements);
  void executeIf(TokenSpellings Rest);
  void executeSwitch(TokenSpellings Rest);
  void executeLoop(TokenSpellings Statement);
  void executeJump(TokenSpellings Statement);
  /// Executes a declaration or an expression, without its `;`.
  Value executeSimple(TokenSpellings Code);
  Value declare(TokenSpellings Type, TokenSpellings Declarator);
  /// Calls \p Run for each truth value that \p Condition can have.
  void branch(const Value &Condition, llvm::function_ref<void(bool)> Run);
  /// Runs \p Run as code that may or may not be reached.
  void runUncertain(llvm::function_ref<void()> Run);

  Value evaluate(TokenSpellings Code);
  Values evaluateList(TokenSpellings Code);
  Value assign(TokenSpellings Target, llvm::StringRef Operator,
               TokenSpellings Code);
  Value evaluateConditional(TokenSpellings Condition, TokenSpellings Arms);
  Value evaluateLogical(TokenSpellings Left, bool IsOr, TokenSpellings Right);
  Value compare(Value Left, llvm::StringRef Operator, Value Right);
  Value evaluateUnary(TokenSpellings Code);
  Value evaluatePrimary(TokenSpellings &Code);
  Value evaluateName(TokenSpellings Name);
  Value convert(Value Operand, clang::QualType Type);
  /// Returns the status under test, which a check must evaluate exactly once.
  Value evaluateStatus();

  Value call(TokenSpellings Name, TokenSpellings Arguments);
  Value callMethod(const Value &Object, llvm::StringRef Name,
                   TokenSpellings Arguments);
  Value callOneOf(const Declarations &Found, Values ArgumentValues);
  /// Calls a macro or function from a missing header, whose name sounds fatal.
  Value callUnresolved(llvm::StringRef Name, const Values &Arguments);
  Value callLambda(TokenSpellings Code);
  Value executeIn(Frame &Inner, TokenSpellings Body);
  void callRuntimeMacro(llvm::StringRef Macro, Value Status);
  const clang::FunctionDecl *overloadFor(const Declarations &Found,
                                         const Values &Arguments) const;
  Value callLibrary(const clang::FunctionDecl &Callee, const Values &Arguments);
  void callExternal(const clang::FunctionDecl &Callee, const Values &Arguments);
  Value callDefinition(const clang::FunctionDecl &Definition,
                       const Values &Arguments);

  /// Records a side effect that the program or its user can notice. \p Operands
  /// are the values that it is given, which it is assumed to show.
  void noteSideEffect(llvm::ArrayRef<Value> Operands = {});
  /// Records a side effect that shows nothing, such as a jump.
  void noteSilentEffect();
  /// Records an exit, an abort or a throw. If its kind is unknown, that is left
  /// to the Handlers.
  void noteStop(StopKind Kind);
  /// The first reason is kept, and ends the interpretation.
  void rejectIf(bool Condition, Rejection Reason) {
    if (Condition && !Rejected)
      Rejected = Reason;
  }
  /// Whether the current code is reached on every path.
  bool isCertain() const {
    return UncertainDepth == 0 && !Current->MayHaveReturned;
  }
  bool isFinished() const {
    return Rejected || HasStopped || Current->HasReturned || Current->HasBroken;
  }

  const CheckInvocation &Use;
  const UnitContext &Unit;
  SpellingSource &Source;
  const bool Fails;
  CheckBehavior &Behavior;

  Frame *Current = nullptr;
  /// The number of enclosing branches that may or may not be taken.
  unsigned UncertainDepth = 0;
  unsigned Steps = 0;
  bool HasEvaluatedStatus = false;
  bool HasStopped = false;
  /// Whether the status is always passed to a function in another unit that is
  /// assumed to test it.
  bool DelegatesTest = false;
  bool ShowsMessage = false;
  std::optional<Rejection> Rejected;
};

} // namespace cutidy
