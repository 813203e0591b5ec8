// The interpreter behind examine(). Statements are in
// CheckMacroInterpreter.cpp, expressions in DryRunExpressions.cpp and calls in
// DryRunCalls.cpp.
#pragma once

#include "checks/analysis/errorchecks/CheckBehavior.h"
#include "checks/analysis/errorchecks/NameLookup.h"
#include "llvm/ADT/StringMap.h"

namespace cutidy {

/// Follows a check for one outcome of the call. It knows constants and the
/// status; a branch on anything else is followed both ways, "in doubt".
class CheckMacroInterpreter {
public:
  CheckMacroInterpreter(const CheckInvocation &Use, const UnitContext &Unit,
                        SpellingSource &Source, bool Fails, CheckBehavior &Seen)
      : Use(Use), Unit(Unit), Source(Source), Fails(Fails), Seen(Seen) {}

  /// Adds to the CheckBehavior. Returns why a check would not behave so, if
  /// there is a reason.
  std::optional<Rejection> run();

private:
  struct Value {
    std::optional<int64_t> Number;
    /// The number holds for most failures only, as that of `e != notReady`.
    bool IsUsual = false;
    bool IsStatus = false;
    bool IsMessage = false;
    clang::QualType Type;
  };
  using Values = llvm::SmallVector<Value, 4>;

  /// The macro's own code, or one call of a function.
  struct Frame {
    const clang::DeclContext *Scope = nullptr;
    unsigned Depth = 0;
    llvm::StringMap<Value> Locals;
    Value Result;
    /// It is written in the frame before it, and sees its variables.
    bool IsLambda = false;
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
  Value executeSimple(TokenSpellings Code);
  Value declare(TokenSpellings Type, TokenSpellings Declarator);
  /// Follows the arms that \p Condition can lead to.
  void branch(const Value &Condition, llvm::function_ref<void(bool)> Follow);
  void inDoubt(llvm::function_ref<void()> Follow);

  Value evaluate(TokenSpellings Code);
  Values evaluateList(TokenSpellings Code);
  Value assign(TokenSpellings Target, llvm::StringRef Operator,
               TokenSpellings Code);
  Value choose(TokenSpellings Condition, TokenSpellings Arms);
  Value combine(TokenSpellings Left, bool IsOr, TokenSpellings Right);
  Value compare(Value Left, llvm::StringRef Operator, Value Right);
  Value evaluateUnary(TokenSpellings Code);
  Value evaluatePrimary(TokenSpellings &Code);
  Value evaluateName(TokenSpellings Name);
  Value convert(Value Given, clang::QualType Type);
  Value takeStatus();

  Value call(TokenSpellings Name, TokenSpellings Arguments);
  Value callLambda(TokenSpellings Code);
  Value executeIn(Frame &Inner, TokenSpellings Body);
  void callRuntime(llvm::StringRef Macro, Value Status);
  const clang::FunctionDecl *overloadFor(const Declarations &Found,
                                         const Values &Arguments) const;
  Value callLibrary(const clang::FunctionDecl &Callee, const Values &Arguments);
  void callElsewhere(const clang::FunctionDecl &Callee,
                     const Values &Arguments);
  Value enter(const clang::FunctionDecl &Definition, const Values &Arguments);

  /// Something happens that the program or its user can notice.
  void act(llvm::ArrayRef<Value> With = {});
  void stop();
  /// The first reason is kept, and ends the interpretation.
  void rejectIf(bool Condition, Rejection Why) {
    if (Condition && !Rejected)
      Rejected = Why;
  }
  bool isCertain() const { return Doubts == 0 && !Current->MayHaveReturned; }
  bool isOver() const {
    return Rejected || HasStopped || Current->HasReturned || Current->HasBroken;
  }

  const CheckInvocation &Use;
  const UnitContext &Unit;
  SpellingSource &Source;
  const bool Fails;
  CheckBehavior &Seen;

  Frame *Current = nullptr;
  unsigned Doubts = 0;
  unsigned Steps = 0;
  bool HasStatus = false;
  bool HasStopped = false;
  bool HandsOver = false;
  bool ShowsMessage = false;
  std::optional<Rejection> Rejected;
};

} // namespace cutidy
