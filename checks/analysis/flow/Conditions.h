// Identifies the branch conditions of a function that test the same thing. The
// solver uses this to rule out paths on which two such tests disagree.
#pragma once

#include "checks/analysis/FunctionBody.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/FoldingSet.h"
#include <map>
#include <optional>
#include <variant>
#include <vector>

namespace cutidy {

/// Numbers the conditions of a function so that two tests of the same thing,
/// such as `n > 0` and `n <= 0`, get the same number.
class Conditions {
public:
  explicit Conditions(const FunctionBody &Body) : Body(Body) {}

  /// A numbered condition, or its negation.
  struct Test {
    unsigned Number = 0;
    bool IsNegated = false;
  };

  /// Numbers \p Condition. Returns nothing if evaluating it twice may give
  /// different results, or if it is too expensive to track.
  std::optional<Test> add(const clang::Expr &Condition);

  /// Numbers the value that \p Chain of `&&` and `||` has had this time, which
  /// is known if an operand has cut it short.
  Test addOutcome(const clang::Expr &Chain);
  std::optional<Test> outcomeOf(const clang::Expr &Chain) const;

  /// Whether a `for` loop runs at least once, as a constant or as a test.
  using FirstIteration = std::variant<bool, Test>;
  /// Numbers the first test of \p Loop, which is `0 < n` for `for (i = 0; i <
  /// n; ++i)`. Returns nothing if that cannot be tracked.
  std::optional<FirstIteration> addFirstIteration(const clang::Stmt &Loop);

  /// Returns the number of the condition `if (variable)`, if it has been added.
  std::optional<unsigned> truthTestOf(const clang::ValueDecl &Variable) const;
  /// For `!x`, `x != nullptr` and their like, returns `x` and whether the
  /// condition is its negation. Returns null for any other comparison.
  std::pair<const clang::Expr *, bool>
  operandOfTruthTest(const clang::Expr &Condition) const {
    NormalForm Form = normalFormOf(Condition);
    return {Form.Right ? nullptr : Form.Left, Form.IsNegated};
  }
  /// Returns the tests that must be true when \p Variable has \p Value.
  llvm::SmallVector<Test, 2> impliedBy(const clang::ValueDecl &Variable,
                                       int64_t Value) const;
  /// Returns the conditions that read \p Variable, which may also be a field.
  llvm::ArrayRef<unsigned> readersOf(const clang::ValueDecl &Variable) const;

private:
  /// A condition in one of the forms `Left`, `Left == Right`, `Left < Right`
  /// and "Left has elements", possibly negated. The first two are both Plain.
  struct NormalForm {
    const clang::Expr *Left = nullptr;
    const clang::Expr *Right = nullptr;
    enum { Plain, Less, HasElements } Kind = Plain;
    bool IsNegated = false;

    NormalForm negated(bool Negate = true) const {
      return {Left, Right, Kind, IsNegated != Negate};
    }
  };
  /// Returns nothing unless each operand is a constant or is \p Variable, which
  /// is taken to have \p Value.
  std::optional<bool> evaluate(const NormalForm &Form,
                               const clang::ValueDecl *Variable = nullptr,
                               int64_t Value = 0) const;
  std::optional<Test> add(const NormalForm &Form);
  NormalForm normalFormOf(const clang::Expr &Condition,
                          const clang::VarDecl *Counter = nullptr,
                          const clang::Expr *Start = nullptr) const;
  /// Appends the declarations that \p S reads. Returns false if \p S may have
  /// another value although none of them has changed.
  bool collectReads(const clang::Stmt &S,
                    llvm::SmallVectorImpl<const clang::ValueDecl *> &To) const;

  const FunctionBody &Body;
  std::vector<NormalForm> Forms;
  std::map<llvm::FoldingSetNodeID, unsigned> Numbers;
  llvm::DenseMap<const clang::Expr *, unsigned> Outcomes;
  llvm::DenseMap<const clang::ValueDecl *, unsigned> TruthTests;
  llvm::DenseMap<const clang::ValueDecl *, llvm::SmallVector<unsigned, 2>>
      Readers;
};

} // namespace cutidy
