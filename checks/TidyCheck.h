#pragma once

#include "checks/Reporter.h"
#include "clang-tidy/ClangTidyCheck.h"

namespace cutidy {

/// A check holds wording and policy. What the source means comes from
/// analysis/, and what depends on other functions is left to the solver.
class TidyCheck : public clang::tidy::ClangTidyCheck {
public:
  using ClangTidyCheck::ClangTidyCheck;

  /// Called for each function of the project.
  virtual void inspect(const FunctionBody & /*Body*/, Reporter & /*Out*/) {}
  /// Called once, after all functions.
  virtual void finish(Reporter & /*Out*/) {}
};

} // namespace cutidy
