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

/// A macro or function that works as a check.
struct ErrorCheck {
  /// The name to write where it is used, with any qualifiers that it needs.
  std::string Name;
  CheckBehavior Behavior;
  /// Whether it takes a message after the status or, for a launch, instead of
  /// it.
  bool HasMessage = false;
  /// Whether it is a launch check that is written without parentheses.
  bool IsBare = false;
  /// Whether it accepts `f<a, b>()` as one argument.
  bool AcceptsCommas = true;
  /// The macros that it expands.
  std::set<llvm::StringRef> Expands;
  /// Null for a macro.
  const clang::FunctionDecl *Function = nullptr;
  /// How often the project's code in this unit uses it.
  unsigned Uses = 0;
  /// Whether the unit already passes it the result of a status call.
  bool IsUsedOnStatus = false;
  /// Whether it comes from the table of frameworks, and the header that has to
  /// be included for it, if any.
  bool IsFrameworks = false;
  std::string NeedsHeader;

  /// Whether this check calls or expands \p Other.
  bool wraps(const ErrorCheck &Other) const;
};

/// Where a check would be written, and what it would check.
struct CheckContext {
  /// A location in a file. It decides which macros are defined.
  clang::SourceLocation Loc;
  const clang::FunctionDecl &Function;
  const Library &Lib;
  /// Whether the check has to read the last error itself, instead of taking a
  /// status.
  bool IsForLaunch = false;
};

class ErrorCheckIndex {
public:
  explicit ErrorCheckIndex(const UnitAnalysis &Analysis)
      : Analysis(Analysis), Source(Analysis.Unit.PP) {}

  /// Returns all checks that work in \p Context.
  llvm::ArrayRef<ErrorCheck> checksAt(const CheckContext &Context);

  /// Returns what the macro or function called \p Name does in \p Context, or
  /// why it is not a check. With \p HasMessage it is also passed a message.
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
  /// Caches checksAt(). The key is the file, the number of macro changes before
  /// the location, the scope, the library and IsForLaunch.
  std::map<std::tuple<const SourceText *, unsigned, const clang::DeclContext *,
                      const Library *, bool>,
           std::vector<ErrorCheck>>
      Classified;
};

} // namespace cutidy
