#pragma once

#include "checks/analysis/FunctionBody.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/FoldingSet.h"
#include <map>
#include <optional>
#include <variant>

namespace cutidy {

/// Numbers the conditions of a function so that two tests of the same thing,
/// such as `n > 0` and `n <= 0`, get the same number.
class Conditions {
public:
  explicit Conditions(const FunctionBody &Body) : Body(Body) {}

  struct Test {
    unsigned Number = 0;
    bool IsNegated = false;
  };

  /// Nothing if evaluating \p Condition twice may give two results.
  std::optional<Test> add(const clang::Expr &Condition);

  /// Whether a `for` loop runs at all: known, or else a test.
  using FirstRound = std::variant<bool, Test>;
  std::optional<FirstRound> addFirstRound(const clang::Stmt &Loop);

  /// The condition that is just \p Variable, if there is one.
  std::optional<unsigned> truthOf(const clang::ValueDecl &Variable) const;
  /// The conditions that are settled once \p Variable has \p Value. Each is
  /// then true.
  llvm::SmallVector<Test, 2> settledBy(const clang::ValueDecl &Variable,
                                       int64_t Value) const;
  /// The conditions that read a variable or a field.
  llvm::ArrayRef<unsigned> readersOf(const clang::ValueDecl &Variable) const;

private:
  /// `Left`, `Left == Right`, `Left < Right` or "Left has elements", or the
  /// opposite.
  struct NormalForm {
    const clang::Expr *Left = nullptr;
    const clang::Expr *Right = nullptr;
    enum { Plain, Less, HasElements } Kind = Plain;
    bool IsNegated = false;

    NormalForm negated(bool Negate = true) const {
      return {Left, Right, Kind, IsNegated != Negate};
    }
  };
  /// Nothing unless all operands are constants, or \p Variable with \p Value.
  std::optional<bool> evaluate(const NormalForm &Form,
                               const clang::ValueDecl *Variable = nullptr,
                               int64_t Value = 0) const;
  std::optional<Test> add(const NormalForm &Form);
  NormalForm normalFormOf(const clang::Expr &Condition,
                          const clang::VarDecl *Counter = nullptr,
                          const clang::Expr *Start = nullptr) const;
  bool collectReads(const clang::Stmt &S,
                    llvm::SmallVectorImpl<const clang::ValueDecl *> &To) const;

  const FunctionBody &Body;
  std::vector<NormalForm> Forms;
  std::map<llvm::FoldingSetNodeID, unsigned> Numbers;
  llvm::DenseMap<const clang::ValueDecl *, unsigned> Truths;
  llvm::DenseMap<const clang::ValueDecl *, llvm::SmallVector<unsigned, 2>>
      Readers;
};

} // namespace cutidy
