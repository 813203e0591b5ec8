// Collects the statements with which a unit already checks its calls and
// launches, so that a fix can be written like its neighbours.
//
// This goes by the shape of the text, and so also finds checks whose definition
// is missing. ErrorCheckIndex decides which of them really are checks.
#pragma once

#include "checks/analysis/UnitAnalysis.h"
#include "checks/analysis/errorchecks/CheckForm.h"
#include "checks/model/Fix.h"
#include <deque>
#include <map>

namespace cutidy {

/// Returns the UsedCheck::Form of a check. \p LastError is the text with which
/// it is given the last error, if it is.
std::string usageKey(const CheckForm &Form, const Library &Lib,
                     CheckPurpose Purpose, llvm::StringRef LastError = "");

struct CheckUse {
  CheckForm Form;
  const Library *Lib = nullptr;
  CheckPurpose Purpose = CheckPurpose::Status;
  /// For `CHECK(cudaGetLastError())`, the text of the argument.
  std::string LastError;
  /// The message without its quotes, and with `@` for the name of Callee.
  std::string Message;
  /// The function or kernel that is checked, if that is known.
  std::string Callee;
  const FunctionBody *Body = nullptr;
  /// The call whose status it is given, if any.
  const StatusCall *Call = nullptr;
  /// Where the statement begins in its file.
  clang::SourceLocation Loc;

  bool fetchesLastError() const {
    return Purpose != CheckPurpose::Status && LastError.empty();
  }
  std::string key() const { return usageKey(Form, *Lib, Purpose, LastError); }
};

class CheckUses {
public:
  using List = llvm::ArrayRef<const CheckUse *>;

  explicit CheckUses(const UnitAnalysis &Analysis);

  const std::deque<CheckUse> &all() const { return Uses; }
  /// Returns one use for each key in \p File.
  List distinctIn(clang::FileID File) const;
  List inFile(const std::string &Key, clang::FileID File) const;
  /// An instantiation has the uses of its template.
  List inFunction(const std::string &Key, const FunctionBody &Body) const;
  /// Returns the uses in the whole unit of the check called \p Name.
  List named(llvm::StringRef Name) const;

private:
  void add(CheckUse Use, const FunctionBody &Body);
  void addAround(const StatusCall &Call, const FunctionBody &Body);
  void addAfter(const clang::Expr &Site, CheckPurpose Purpose,
                const FunctionBody &Body);

  using Pointers = std::vector<const CheckUse *>;

  std::deque<CheckUse> Uses;
  /// A macro can repeat its argument, but the use counts once.
  llvm::DenseSet<clang::SourceLocation> Seen;
  std::map<clang::FileID, Pointers> Distinct;
  std::map<std::pair<std::string, clang::FileID>, Pointers> ByFile;
  std::map<std::pair<std::string, clang::SourceLocation>, Pointers> ByFunction;
  std::map<llvm::StringRef, Pointers> ByName;
};

} // namespace cutidy
