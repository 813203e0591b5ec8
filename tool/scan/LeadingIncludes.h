// Lists the headers that a unit reads before it does anything else. Units whose
// lists begin alike can share that part of their parse (see SharedParse.h).
#pragma once

#include "tool/scan/DependencyScanner.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace cutidy {

struct LeadingInclude {
  /// The real path of a project's header, or the name of a library's.
  std::string Identity;
  /// The index of the first of its own leading includes, or else its own index.
  unsigned First = 0;
  /// An operand of #include that finds it from anywhere.
  std::string Spelling;
  /// The macro of its include guard, if it has one.
  std::string Guard;
  /// The #if lines that the main file has between the previous include and this
  /// one. The list holds from here on only if all of them are true.
  std::vector<IfCondition> Conditions;

  auto key() const { return std::tie(Identity, First); }
};

/// Returns the headers in the order in which the compiler finishes them, so a
/// header follows those with which it begins. Only comments, include guards,
/// `#pragma once` and the main file's `#if` may come before a leading include.
///
/// The library headers that \p IsPreloaded accepts by their name are left out.
std::vector<LeadingInclude>
leadingIncludesOf(const ScanInput &Input, DependencyScanner &Scanner,
                  llvm::function_ref<bool(llvm::StringRef)> IsPreloaded);

} // namespace cutidy
