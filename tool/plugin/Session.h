// cutidy's analysis of one unit that clang-tidy parses.
#pragma once

#include "checks/model/Finding.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "tool/project/config/ConfigTree.h"
#include <string>
#include <vector>

namespace cutidy::plugin {

class Session {
public:
  explicit Session(clang::tidy::ClangTidyContext &Context) : Context(Context) {}

  void add(llvm::StringRef Check, clang::Preprocessor &Source);
  /// Analyses the unit and reports for all checks, the first time it is called.
  void finish(clang::ASTContext &AST);

private:
  llvm::Error analyse(clang::ASTContext &AST);

  clang::tidy::ClangTidyContext &Context;
  clang::Preprocessor *PP = nullptr;
  /// Globs that select just the checks added.
  std::vector<std::string> Checks = {"-*"};
  bool IsFinished = false;
};

} // namespace cutidy::plugin
