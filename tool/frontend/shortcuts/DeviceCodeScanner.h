// Tells from tokens whether the project's device code can matter to a check.
#pragma once

#include "checks/analysis/UnitContext.h"
#include "clang/Lex/Token.h"
#include "llvm/ADT/DenseSet.h"

namespace cutidy {

/// Device code calls only device code. So if none of it launches or names a
/// status, the bodies of all of it can be skipped.
class DeviceCodeScanner {
public:
  explicit DeviceCodeScanner(const UnitContext &Unit);

  /// Takes the tokens of the project's files, macros expanded.
  void read(const clang::Token &Next);
  /// At the end of the unit: a token by which device code matters; else empty.
  llvm::StringRef evidence() const;

private:
  void follow(const clang::Token &Next);
  void endStatement();
  bool isGpuApi(const clang::IdentifierInfo &Name) const;
  bool isUndeclaredGpuApi(const clang::IdentifierInfo &Name) const;

  using Names = llvm::DenseSet<const clang::IdentifierInfo *>;
  const UnitContext &Unit;
  /// The status types, and what is declared in terms of them.
  Names Statuses;
  Names InDeviceCode;
  bool HasLaunch = false;

  /// The names since the last `;` or brace.
  llvm::SmallVector<const clang::IdentifierInfo *, 32> Statement;
  clang::tok::TokenKind Previous = clang::tok::unknown;
  /// From `__device__` or `__global__` to the end of that declaration.
  bool IsInside = false;
  int Depth = 0;
};

} // namespace cutidy
