// The macros and functions of a unit that are checks.
#pragma once

#include "checks/analysis/UnitAnalysis.h"
#include "checks/analysis/errorchecks/CheckBehavior.h"
#include "checks/fixes/EditSite.h"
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

class ErrorCheckIndex {
public:
  explicit ErrorCheckIndex(const UnitAnalysis &Analysis);

  /// The checks for a status of \p From, or for a launch, by the macros that
  /// are defined at the place.
  llvm::ArrayRef<ErrorCheck> checksAt(const EditSite &At, const Library &From,
                                      bool IsForLaunch);
  bool isMacroAt(llvm::StringRef Name, const EditSite &At) const;

private:
  struct Request {
    const EditSite &At;
    const clang::DeclContext &Scope;
    const Library &From;
    bool IsForLaunch = false;
  };
  struct Usage {
    unsigned Count = 0;
    bool HasStatusCall = false;
  };

  void collectMacros();
  void collectFunctions(const clang::DeclContext &Scope,
                        std::vector<const clang::FunctionDecl *> &Found) const;
  void countUses(const FunctionBody &Body);
  std::vector<ErrorCheck> examineAll(const Request &Asked);
  std::optional<ErrorCheck> tryOut(TokenSpellings Name, const Request &Asked,
                                   bool HasMessage);

  const UnitAnalysis &Analysis;
  SpellingSource Source;
  std::vector<const clang::IdentifierInfo *> Macros;
  std::vector<const clang::FunctionDecl *> Functions;
  llvm::StringMap<Usage> Uses;
  /// By file, its changes to macros so far, scope, library and purpose.
  std::map<std::tuple<const SourceText *, unsigned, const clang::DeclContext *,
                      const Library *, bool>,
           std::vector<ErrorCheck>>
      Examined;
};

} // namespace cutidy
