// Tells how the code around a fix words its checks.
#pragma once

#include "checks/fixes/FixRequest.h"

namespace cutidy {

/// One way to write the call that returns the last error.
struct LastErrorSpelling {
  std::string Text;
  bool Clears = true;
};

class LocalStyle {
public:
  LocalStyle(const UnitContext &Unit, ErrorCheckIndex &Checks)
      : Unit(Unit), Checks(Checks) {}

  /// Returns the project's own spellings that work at \p At, and then the
  /// runtime's.
  std::vector<LastErrorSpelling> lastErrorSpellings(const EditSite &At,
                                                    const OtherBuilds &Builds);

  /// Returns how often the check with \p Key is used around \p At.
  CheckUsage usageOf(const std::string &Key, const EditSite &At);

  /// Returns how often the file puts it around a call that frees something.
  unsigned usesOnReleases(const std::string &Key, const EditSite &At);

  /// Returns the text of \p Check, indented for \p At. If it takes a message,
  /// that is worded for \p Callee as the file's others with \p Key are.
  CheckText textOf(const ErrorCheck &Check, const std::string &Key,
                   const EditSite &At, llvm::StringRef Callee, bool IsLaunch);

  /// Returns the form `if (!check(status)) return false;` for \p Check.
  static CheckForm returningFalse(const CheckForm &Check, const EditSite &At);
  /// Returns the form `if (status != success) return variable;`.
  static CheckForm returningStatus(llvm::StringRef Variable, const Library &Lib,
                                   const EditSite &At);

  /// Returns one level of indentation, as the function at \p At has it.
  static llvm::StringRef indentStep(const EditSite &At);

private:
  const std::string &sharedMessage(const std::string &Key, clang::FileID File,
                                   bool IsLaunch);
  llvm::StringRef labelAt(const EditSite &At);
  std::string wordsFor(llvm::StringRef Callee, llvm::StringRef CheckName);

  const UnitContext &Unit;
  ErrorCheckIndex &Checks;
  /// The project's macros that stand for the last error.
  std::optional<
      std::vector<std::pair<const clang::IdentifierInfo *, LastErrorSpelling>>>
      Aliases;
  std::map<std::pair<std::string, clang::FileID>, std::string> Messages;
  std::map<const FunctionBody *, std::map<unsigned, llvm::StringRef>> Labels;
  std::map<std::pair<std::string, clang::FileID>, unsigned> OnReleases;
};

} // namespace cutidy
