// Reads a framework's built-in stand-in where one of its headers is missing,
// and stands in for a missing export header.
#pragma once

#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"

namespace cutidy {

class StandIns {
public:
  /// Makes \p PP enter the stand-ins. This object must outlive it.
  void watch(clang::Preprocessor &PP);

  /// Takes each token that the parser gets.
  void read(const clang::Token &Tok);

  /// After `using Gemm = lib::gemm::device::Gemm<...>;`, which does not
  /// resolve, this returns for Gemm the stand-in's type `lib::__cutidy_device`.
  clang::NamedDecl *typeOfAlias(const clang::IdentifierInfo &Name,
                                clang::ASTContext &AST) const;

private:
  class Callbacks;
  void noteAlias();

  bool IsInUse = false;
  std::vector<const clang::IdentifierInfo *> Statement;
  /// Maps an alias to the first name of what it stands for.
  llvm::DenseMap<const clang::IdentifierInfo *, const clang::IdentifierInfo *>
      Aliases;
};

} // namespace cutidy
