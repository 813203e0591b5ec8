// Represents the condition of an #if, and evaluates it without a preprocessor.
// A macro that the caller knows nothing about can make the result Unknown.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>

namespace cutidy {

/// The order makes `&&` the minimum and `||` the maximum.
enum class Truth : uint8_t { False, Unknown, True };

constexpr Truth truthOf(bool Value) {
  return Value ? Truth::True : Truth::False;
}

/// What the caller knows about one macro.
struct MacroState {
  Truth IsDefined = Truth::Unknown;
  /// False means that its value is 0, and True that it is greater.
  Truth IsPositive = Truth::Unknown;
  std::optional<int64_t> Value;

  static MacroState undefined() { return {Truth::False, Truth::False, 0}; }
  static MacroState definedAs(std::optional<int64_t> Value) {
    return {Truth::True, Value ? truthOf(*Value != 0) : Truth::Unknown, Value};
  }
};

/// Returns the value of a token such as `1` or `0x10`.
std::optional<int64_t> integerOf(llvm::StringRef Token);

/// A condition in a canonical spelling, so that `#ifndef A` equals `#if
/// !defined A`. The text that it was read from must outlive it.
class IfCondition {
public:
  /// \p Directive is a name such as "ifdef" or "elif". An "else" is always
  /// true.
  IfCondition(llvm::StringRef Directive,
              llvm::ArrayRef<llvm::StringRef> Operands);

  /// Returns the tokens as `#if` would have them, with parentheses after
  /// `defined`.
  llvm::ArrayRef<llvm::StringRef> tokens() const { return Tokens; }

  IfCondition negated() const;

  struct DefinedTest {
    llvm::StringRef Macro;
    bool IsNegated = false;
  };
  /// Returns the test if the whole condition is `defined(A)` or `!defined(A)`.
  std::optional<DefinedTest> asDefinedTest() const;

  /// Understands `defined`, `!`, `&&`, `||`, numbers, and macros alone or
  /// compared with a number. Any other operand is Unknown.
  Truth evaluate(llvm::function_ref<MacroState(llvm::StringRef)> StateOf) const;

  bool operator==(const IfCondition &) const = default;

private:
  llvm::SmallVector<llvm::StringRef, 5> Tokens;
};

} // namespace cutidy
