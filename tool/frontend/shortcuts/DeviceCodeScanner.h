// Tells from tokens whether the project's device code can matter to a check.
#pragma once

#include "checks/analysis/UnitContext.h"
#include "tool/frontend/shortcuts/StatusNames.h"
#include "clang/Lex/Token.h"
#include "llvm/ADT/DenseSet.h"

namespace cutidy {

/// Device code calls only device code. So if none of it launches a kernel or
/// mentions a status, all its bodies can be skipped.
class DeviceCodeScanner {
public:
  explicit DeviceCodeScanner(const UnitContext &Unit);

  /// Takes the tokens of the project's files, macros expanded.
  void read(const clang::Token &Tok);
  /// Returns a token that shows that device code matters, or "" if it does not.
  /// Call this at the end of the unit.
  llvm::StringRef evidence(const StatusNames &Declared) const;

private:
  void readDeviceToken(const clang::Token &Tok);
  void endStatement();
  bool isGpuApi(const clang::IdentifierInfo &Name) const;
  bool isUndeclaredGpuApi(const clang::IdentifierInfo &Name) const;

  using Names = llvm::DenseSet<const clang::IdentifierInfo *>;
  const UnitContext &Unit;
  /// The status types, and what is declared in terms of them.
  Names Statuses;
  /// The identifiers that occur in device code, and those before a `(`.
  Names DeviceCodeNames, CalledNames;
  bool HasLaunch = false;

  /// The names since the last `;` or brace.
  llvm::SmallVector<const clang::IdentifierInfo *, 32> Statement;
  clang::tok::TokenKind Previous = clang::tok::unknown;
  /// This is true from `__device__` or `__global__` to the end of that
  /// declaration.
  bool IsInDeviceCode = false;
  int Depth = 0;
};

} // namespace cutidy
