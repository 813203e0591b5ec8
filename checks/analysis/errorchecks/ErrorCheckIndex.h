// Finds the macros and functions with which a project checks its errors.
//
// A check is recognised by what it does and never by its name: the index tries
// each candidate in the CheckMacroInterpreter. One index serves all checks and
// fixes of a unit, and does no work until it is first asked.
#pragma once

#include "checks/analysis/UnitAnalysis.h"
#include "checks/analysis/errorchecks/CheckBehavior.h"
#include "llvm/ADT/StringMap.h"
#include <map>

namespace cutidy {

struct ErrorCheck {
  /// As it is written at the place of use.
  std::string Name;
  CheckBehavior Does;
  /// It takes a text after the status, or in place of it for a launch.
  bool HasMessage = false;
  /// A launch check that is written without parentheses.
  bool IsBare = false;
  /// It takes `f<a, b>()` as one argument.
  bool SurvivesCommas = true;
  /// The macros that it expands.
  std::set<llvm::StringRef> Expands;
  /// Null for a macro.
  const clang::FunctionDecl *Function = nullptr;
  unsigned Uses = 0;
  /// The unit already puts it around a GPU call.
  bool IsProven = false;

  bool wraps(const ErrorCheck &Other) const;
};

/// Where a check would be written, and what it would check.
struct CheckContext {
  /// A location in a file. It decides which macros are defined.
  clang::SourceLocation Loc;
  const clang::FunctionDecl &Function;
  const Library &From;
  /// The check is to read the last error itself, instead of taking a status.
  bool IsForLaunch = false;
};

class ErrorCheckIndex {
public:
  explicit ErrorCheckIndex(const UnitAnalysis &Analysis)
      : Analysis(Analysis), Source(Analysis.Unit.PP) {}

  /// Returns all checks that work in \p Context.
  llvm::ArrayRef<ErrorCheck> checksAt(const CheckContext &Context);

  /// Tells what the macro or function called \p Name does in \p Context, or why
  /// it is no check. With \p HasMessage it is tried with a text as well.
  std::variant<ErrorCheck, Rejection>
  classify(TokenSpellings Name, const CheckContext &Context, bool HasMessage);

  bool isMacroAt(llvm::StringRef Name, clang::SourceLocation Loc) const;

private:
  struct Usage {
    unsigned Count = 0;
    bool HasStatusCall = false;
  };

  void collectCandidates();
  void collectMacros();
  void collectFunctions(const clang::DeclContext &Scope,
                        std::vector<const clang::FunctionDecl *> &Found) const;
  void countUses(const FunctionBody &Body);
  std::vector<ErrorCheck> classifyAll(const CheckContext &Context);

  const UnitAnalysis &Analysis;
  SpellingSource Source;
  bool HasCandidates = false;
  std::vector<const clang::IdentifierInfo *> Macros;
  std::vector<const clang::FunctionDecl *> Functions;
  llvm::StringMap<Usage> Uses;
  /// By file, its changes to macros so far, scope, library and purpose.
  std::map<std::tuple<const SourceText *, unsigned, const clang::DeclContext *,
                      const Library *, bool>,
           std::vector<ErrorCheck>>
      Classified;
};

} // namespace cutidy
