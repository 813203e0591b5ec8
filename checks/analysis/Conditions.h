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
  /// The conditions that read a variable or a field.
  llvm::ArrayRef<unsigned> readersOf(const clang::ValueDecl &Variable) const;

private:
  struct NormalForm;
  std::optional<Test> add(const NormalForm &Form);
  NormalForm normalFormOf(const clang::Expr &Condition,
                          const clang::VarDecl *Counter = nullptr,
                          const clang::Expr *Start = nullptr) const;
  bool collectReads(const clang::Stmt &S,
                    llvm::SmallVectorImpl<const clang::ValueDecl *> &To) const;

  const FunctionBody &Body;
  std::map<llvm::FoldingSetNodeID, unsigned> Numbers;
  llvm::DenseMap<const clang::ValueDecl *, unsigned> Truths;
  llvm::DenseMap<const clang::ValueDecl *, llvm::SmallVector<unsigned, 2>>
      Readers;
};

} // namespace cutidy
