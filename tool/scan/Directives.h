// The directives of a file that decide what it includes.
#pragma once

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <vector>

namespace cutidy {

/// Refers to the text that it was read from.
struct PlainDirective {
  enum Type { Include, Define, Undefine, If, Else, End } Kind = End;
  /// The macro, or the header with its quotes or brackets if it is not
  /// computed.
  llvm::StringRef Name;
  /// For If and Else: the tokens of the condition, as #if would have them.
  std::vector<llvm::StringRef> Condition;
  /// The definition has a `##`.
  bool Pastes = false;
};

/// Nothing if \p Text is beyond Clang's quick scanner.
std::optional<std::vector<PlainDirective>> directivesOf(llvm::StringRef Text);

enum class Truth { False, Unknown, True };

/// Understands `defined`, `!`, `&&`, `||`, 0 and 1, and takes a macro that is
/// not in \p Defined for undefined.
Truth evaluate(llvm::ArrayRef<llvm::StringRef> Condition,
               const llvm::DenseSet<llvm::StringRef> &Defined);

} // namespace cutidy
