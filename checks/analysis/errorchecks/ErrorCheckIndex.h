// Finds the macros and functions with which a project can check its errors.
//
// One index serves all checks and fixes of a unit, and does no work until it is
// first asked.
#pragma once

#include "checks/analysis/errorchecks/CheckClassifier.h"
#include "checks/analysis/errorchecks/CheckUses.h"

namespace cutidy {

class ErrorCheckIndex {
public:
  explicit ErrorCheckIndex(const UnitAnalysis &Analysis)
      : Classifier(Analysis), Analysis(Analysis) {}

  /// Returns all checks that work in \p Context. A check comes before one that
  /// it wraps, and otherwise the most used comes first.
  llvm::ArrayRef<const ErrorCheck *> checksAt(const CheckContext &Context);

  /// Returns the forms like `OR_RETURN(status, Failed)`, for each enumerator
  /// that the context's function can return.
  std::vector<const ErrorCheck *>
  returningEnumerators(const CheckContext &Context);

  const CheckUses &uses();

  /// Returns the checks that the unit uses, and those that checksAt() found.
  std::vector<UsedCheck> usedChecks();

  CheckClassifier Classifier;

private:
  void collectCandidates();
  void collectMacros();
  void collectFunctions(const clang::DeclContext &Scope,
                        std::vector<const clang::FunctionDecl *> &Found) const;
  std::vector<const ErrorCheck *> classifyAll(const CheckContext &Context);

  const UnitAnalysis &Analysis;
  std::optional<CheckUses> Uses;
  bool HasCandidates = false;
  std::vector<const clang::IdentifierInfo *> Macros;
  std::vector<const clang::FunctionDecl *> Functions;
  std::deque<ErrorCheck> OfFrameworks;
  /// Caches checksAt(). The key is the file, the number of macro changes before
  /// the location, the scope, the library and IsForLaunch.
  std::map<std::tuple<const SourceText *, unsigned, const clang::DeclContext *,
                      const Library *, bool>,
           std::vector<const ErrorCheck *>>
      Classified;
};

} // namespace cutidy
