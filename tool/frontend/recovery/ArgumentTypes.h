// Declares an empty class for an unknown name like Mat in `std::vector<Mat>` or
// `std::vector<cv::Mat>`.
//
// Clang takes such a name for a value, which can cost the whole function that
// is being declared. This is not done in a function's body, where less is at
// stake and a kernel's template arguments are often values.
#pragma once

#include "clang/Sema/Sema.h"

namespace cutidy {

class ArgumentTypes {
public:
  explicit ArgumentTypes(clang::Sema &Actions) : Actions(Actions) {}

  /// Returns the class for \p Unknown, or null if it is not such a name.
  clang::NamedDecl *classFor(const clang::DeclarationNameInfo &Unknown);
  /// If \p Unknown is the qualifier of such a name, returns a namespace that
  /// holds the class.
  clang::NamedDecl *namespaceFor(const clang::DeclarationNameInfo &Unknown);

private:
  std::optional<clang::Token> tokenAfter(clang::SourceLocation Loc) const;
  bool isArgument(llvm::StringRef Name, clang::SourceRange Whole) const;
  clang::NamedDecl *classNamed(llvm::StringRef Name);

  clang::Sema &Actions;
  clang::NamespaceDecl *Home = nullptr;
  llvm::StringMap<clang::NamedDecl *> Classes;
};

} // namespace cutidy
