#include "checks/source/IfCondition.h"
#include "checks/source/RawTokens.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include <algorithm>

namespace cutidy {

using llvm::ArrayRef;
using llvm::StringRef;

std::optional<int64_t> integerOf(StringRef Token) {
  int64_t Number = 0;
  return Token.getAsInteger(0, Number) ? std::nullopt : std::optional(Number);
}

IfCondition::IfCondition(StringRef Directive, ArrayRef<StringRef> Operands) {
  if (Directive == "else") {
    Tokens = {"1"};
    return;
  }
  if (Directive.ends_with("ndef"))
    Tokens.emplace_back("!");
  if (Directive.ends_with("def")) {
    Tokens.emplace_back("defined");
    Operands = Operands.take_front();
  }
  for (StringRef Token : Operands) {
    if (!Tokens.empty() && Tokens.back() == "defined" && Token != "(")
      llvm::append_values(Tokens, "(", Token, ")");
    else
      Tokens.push_back(Token);
  }
}

std::optional<IfCondition::DefinedTest> IfCondition::asDefinedTest() const {
  bool IsNegated = !Tokens.empty() && Tokens.front() == "!";
  ArrayRef<StringRef> Test = tokens().drop_front(IsNegated);
  if (Test.size() != 4 || Test.front() != "defined")
    return std::nullopt;
  return DefinedTest{Test[2], IsNegated};
}

IfCondition IfCondition::negated() const {
  IfCondition Opposite = *this;
  auto &Changed = Opposite.Tokens;
  std::optional<DefinedTest> Test = asDefinedTest();
  if (!Test) {
    Changed.insert(Changed.begin(), {"!", "("});
    Changed.emplace_back(")");
  } else if (Test->IsNegated) {
    Changed.erase(Changed.begin());
  } else {
    Changed.insert(Changed.begin(), "!");
  }
  return Opposite;
}

namespace {

Truth opposite(Truth Value) {
  return Value == Truth::Unknown ? Value : truthOf(Value == Truth::False);
}

Truth compare(int64_t Left, StringRef Operator, int64_t Right) {
  return llvm::StringSwitch<Truth>(Operator)
      .Case("==", truthOf(Left == Right))
      .Case("!=", truthOf(Left != Right))
      .Case("<", truthOf(Left < Right))
      .Case("<=", truthOf(Left <= Right))
      .Case(">", truthOf(Left > Right))
      .Case(">=", truthOf(Left >= Right))
      .Default(Truth::Unknown);
}

/// A recursive-descent parser that evaluates as it reads.
struct ConditionEvaluator {
  ArrayRef<StringRef> Rest;
  llvm::function_ref<MacroState(StringRef)> StateOf;

  bool take(StringRef Token) {
    bool IsNext = !Rest.empty() && Rest.front() == Token;
    Rest = Rest.drop_front(IsNext);
    return IsNext;
  }

  Truth disjunction() {
    Truth Value = conjunction();
    while (take("||"))
      Value = std::max(Value, conjunction());
    return Value;
  }

  Truth conjunction() {
    Truth Value = operand();
    while (take("&&"))
      Value = std::min(Value, operand());
    return Value;
  }

  Truth operand() {
    std::optional<int64_t> Left =
        !Rest.empty() && isIdentifier(Rest.front()) && Rest.front() != "defined"
            ? StateOf(Rest.front()).Value
            : std::nullopt;
    Truth Value = primary();
    int Depth = 0;
    ArrayRef<StringRef> Tail = Rest.take_until([&](StringRef Token) {
      if (Depth == 0 && llvm::is_contained({"&&", "||", ")"}, Token))
        return true;
      Depth += (Token == "(") - (Token == ")");
      return false;
    });
    Rest = Rest.drop_front(Tail.size());
    if (Tail.empty())
      return Value;
    if (Left && Tail.size() == 2)
      if (std::optional<int64_t> Right = integerOf(Tail[1]))
        return compare(*Left, Tail[0], *Right);
    if (Tail.size() != 2 || Tail[1] != "0")
      return Truth::Unknown;
    if (Tail[0] == "==")
      return opposite(Value);
    return Tail[0] == "!=" || Tail[0] == ">" ? Value : Truth::Unknown;
  }

  Truth primary() {
    if (take("!"))
      return opposite(primary());
    if (take("(")) {
      Truth Value = disjunction();
      take(")");
      return Value;
    }
    if (take("defined") && take("(") && !Rest.empty()) {
      Truth Value = StateOf(Rest.consume_front()).IsDefined;
      take(")");
      return Value;
    }
    if (Rest.empty())
      return Truth::Unknown;
    if (isIdentifier(Rest.front()))
      return StateOf(Rest.consume_front()).IsPositive;
    uint64_t Number = 0;
    if (Rest.front().getAsInteger(0, Number))
      return Truth::Unknown;
    Rest = Rest.drop_front();
    return truthOf(Number != 0);
  }
};

} // namespace

Truth IfCondition::evaluate(
    llvm::function_ref<MacroState(StringRef)> StateOf) const {
  // This limit bounds the depth of the recursion.
  constexpr size_t MaxTokens = 500;
  if (Tokens.size() > MaxTokens)
    return Truth::Unknown;
  return ConditionEvaluator{Tokens, StateOf}.disjunction();
}

} // namespace cutidy
