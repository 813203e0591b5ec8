// Runs cutidy's analysis on one unit that clang-tidy parses. All enabled checks
// share one Session, so that the unit is analysed only once.
#pragma once

#include "clang-tidy/ClangTidyCheck.h"
#include <string>
#include <vector>

namespace cutidy::plugin {

class Session {
public:
  explicit Session(clang::tidy::ClangTidyContext &Context) : Context(Context) {}

  void addCheck(llvm::StringRef Check, clang::Preprocessor &UnitPP);
  /// Analyses the unit and reports for all checks, the first time it is called.
  void finish(clang::ASTContext &AST);

private:
  llvm::Error analyse(clang::ASTContext &AST);

  clang::tidy::ClangTidyContext &Context;
  clang::Preprocessor *PP = nullptr;
  /// The globs that select exactly the checks which were added.
  std::vector<std::string> Checks = {"-*"};
  bool IsFinished = false;
};

} // namespace cutidy::plugin
